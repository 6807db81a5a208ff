"""django-oscar with its own templates and Whoosh search, stocked with generated products, on loopback.

`python -m tests.support.oscar_shop FOLDER COUNT` prints its address. The folder gets its database and a request log.
"""

import sys
from itertools import cycle
from pathlib import Path
from socketserver import ThreadingMixIn
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

import django
import oscar
import oscar.defaults
from django.conf import settings

from tests.support.web_shop import items

CATEGORIES = ["Kitchen > Cooking", "Kitchen > Baskets", "Dining", "Gifts > For cooks > Small", None]
_OSCAR_CONTEXT = ["search.context_processors.search_form", "checkout.context_processors.checkout"]
urlpatterns = []


class _NoMigrations(dict):
    """Creating the tables as they are now takes a tenth of the time."""

    def __contains__(self, _app):
        return True

    def __missing__(self, _app):
        return None


def configure(folder):
    context = [
        "django.template.context_processors.request",
        "django.template.context_processors.i18n",
        "django.contrib.auth.context_processors.auth",
        "django.contrib.messages.context_processors.messages",
        "oscar.core.context_processors.metadata",
        "oscar.apps.communication.notifications.context_processors.notifications",
        *(f"oscar.apps.{name}" for name in _OSCAR_CONTEXT),
    ]
    settings.configure(
        **{name: value for name, value in vars(oscar.defaults).items() if name.startswith("OSCAR_")},
        SECRET_KEY="test",
        ALLOWED_HOSTS=["127.0.0.1"],
        SITE_ID=1,
        LOGGING={
            "version": 1,
            "handlers": {"h": {"class": "logging.StreamHandler"}},
            "root": {"handlers": ["h"], "level": "ERROR"},
        },
        ROOT_URLCONF=__name__,
        INSTALLED_APPS=[*oscar.INSTALLED_APPS, "sorl.thumbnail"],
        MIGRATION_MODULES=_NoMigrations(),
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "shop.db"}},
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.common.CommonMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
            "oscar.apps.basket.middleware.BasketMiddleware",
        ],
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "APP_DIRS": True,
                "OPTIONS": {"context_processors": context},
            }
        ],
        HAYSTACK_CONNECTIONS={
            "default": {"ENGINE": "haystack.backends.whoosh_backend.WhooshEngine", "PATH": str(folder / "index")}
        },
        STATIC_URL="/static/",
        MEDIA_URL="/media/",
        MEDIA_ROOT=folder / "media",
    )
    (folder / "media").mkdir()
    django.setup()


def stock(count):
    from django.apps import apps
    from django.core.management import call_command
    from django.db import transaction
    from django.urls import include, path
    from oscar.apps.catalogue.categories import create_from_breadcrumbs
    from oscar.apps.catalogue.models import Product, ProductClass
    from oscar.apps.partner.models import Partner

    urlpatterns.append(path("i18n/", include("django.conf.urls.i18n")))
    urlpatterns.append(path("", include(apps.get_app_config("oscar").urls[0])))
    call_command("migrate", run_syncdb=True, verbosity=0)
    with transaction.atomic():
        kind, partner = ProductClass.objects.create(name="Ware"), Partner.objects.create(name="Depot")
        categories = cycle([each and create_from_breadcrumbs(each) for each in CATEGORIES])
        for item, category in zip(items(count), categories, strict=False):
            code = f"W{item.number:05}"
            product = Product.objects.create(title=item.name, upc=code, product_class=kind, description="Made to last.")
            product.stockrecords.create(
                partner=partner, partner_sku=code, price=item.price, num_in_stock=item.number % 9
            )
            if category:
                product.categories.add(category)
    call_command("rebuild_index", interactive=False, verbosity=0)


def serve(folder):
    from django.core.wsgi import get_wsgi_application

    log = (folder / "requests.log").open("w", buffering=1)

    class Server(ThreadingMixIn, WSGIServer):
        request_queue_size = 64

    class Handler(WSGIRequestHandler):
        def log_request(self, code="", _size=""):
            log.write(f"{self.command} {self.path} {code}\n")

    with make_server("127.0.0.1", 0, get_wsgi_application(), Server, Handler) as server:
        print(f"http://127.0.0.1:{server.server_port}/", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    configure(Path(sys.argv[1]))
    stock(int(sys.argv[2]))
    serve(Path(sys.argv[1]))
