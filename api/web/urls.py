from django.urls import path

from api.web import boards, views

urlpatterns = [
    path("", views.index),
    path("boards/<slug:game>/<int:rules>/", boards.entry_files),
    path("boards/<slug:game>/<int:rules>/<path:name>", boards.file),
]
