from django.urls import path

from api.web import views

urlpatterns = [path("", views.index)]
