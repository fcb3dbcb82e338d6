import logging
import re

# Postgres quotes the whole row that broke a constraint, and a board's row holds its secret.
QUOTED_ROW = re.compile(r"Failing row contains .*")


class SecretHidingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return QUOTED_ROW.sub("Failing row hidden.", super().format(record))
