from django.db import migrations

MARK = "UPDATE social_report SET automatic = true WHERE reporter_id IS NULL"


class Migration(migrations.Migration):
    dependencies = [("social", "0004_outliving_accounts")]

    operations = [migrations.RunSQL(MARK, migrations.RunSQL.noop)]
