"""The processes of the service: web servers, workers and their supervisor."""
