from django.urls import include, path, re_path
from django.views.generic import RedirectView, TemplateView

from api.http import health
from api.http.compression import compressed
from api.openapi.views import schema
from api.server.metrics import metrics
from api.staff import admin

urlpatterns = [
    path("api/v1/", include("api.urls")),
    re_path(r"^api/schema/?$", compressed(schema), name="schema"),
    re_path(r"^api/docs/?$", TemplateView.as_view(template_name="docs.html"), name="docs"),
    path("admin", RedirectView.as_view(url="/admin/")),
    path("admin/", admin.site.urls),
    path("healthz", health.healthz),
    path("readyz", health.readyz),
    path("metrics", metrics),
    path("", include("api.notices.urls")),
    path("", include("api.web.urls")),
]

handler400 = "api.http.problems.bad_request"
handler404 = "api.http.problems.not_found"
handler500 = "api.http.problems.internal"
