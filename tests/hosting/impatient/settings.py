from config.settings import *  # noqa: F403

ROOT_URLCONF = "tests.hosting.impatient.urls"
CONCURRENT_REQUESTS = 3
DATABASE_POOL = {"min_size": 1, "max_size": 4, "timeout": 1}
