"""The OpenAPI document, made from each route's Operation and each game's shapes."""
