from django.db import migrations

CREATE = """
CREATE FUNCTION refuse_log_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'The moderation log is append-only.';
END $$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON accounts_moderationentry
FOR EACH ROW EXECUTE FUNCTION refuse_log_change();
"""


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_moderation")]

    operations = [migrations.RunSQL([CREATE], "DROP FUNCTION refuse_log_change CASCADE")]
