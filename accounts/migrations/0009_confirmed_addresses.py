from django.db import migrations

# The cache held limits, with network addresses in their keys.
EMPTY_THE_CACHE = "DELETE FROM cache"
ASK_TO_CONFIRM = """
INSERT INTO accounts_notice (user_id, text)
SELECT user_id, 'Your e-mail address can reset your password only once you confirm it. You can do that in Settings.'
FROM account_emailaddress GROUP BY user_id HAVING NOT bool_or(verified)
"""


class Migration(migrations.Migration):
    dependencies = [("accounts", "0008_browsers_and_notices"), ("account", "0001_initial")]

    operations = [migrations.RunSQL([EMPTY_THE_CACHE, ASK_TO_CONFIRM], migrations.RunSQL.noop)]
