from django.urls import path

from api.http.compression import compressed
from api.web import boards, views

urlpatterns = [
    path("", views.index),
    path("verify", views.verify),
    path("service-worker.js", views.service_worker),
    path("manifest.json", views.manifest),
    path("boards/<slug:game>/<int:rules>/", boards.entry_files),
    path("boards/<slug:game>/<int:rules>/<path:name>", compressed(boards.file)),
]
