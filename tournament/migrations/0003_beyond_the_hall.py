import django.db.models.deletion
import django.utils.timezone
import tournament.models.referees
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tournament', '0002_overlaps'),
    ]

    operations = [
        migrations.CreateModel(
            name='PlayerLink',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token', models.CharField(default=tournament.models.referees.new_token, max_length=32, unique=True)),
                ('issued_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('player', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='link', to='tournament.player')),
                ('registration', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='link', to='tournament.registration')),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='player_links', to='tournament.tournament')),
            ],
        ),
    ]
