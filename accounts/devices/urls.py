from django.urls import path

from accounts.devices import views

urlpatterns = [
    path("accounts/devices/", views.device_list, name="devices"),
    path("accounts/devices/sign-out/", views.sign_out, name="sign_out_devices"),
    path("accounts/devices/<int:pk>/sign-out/", views.sign_out, name="sign_out_device"),
]
