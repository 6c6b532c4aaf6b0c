import django.db.models.deletion
import django.utils.timezone
import uuid
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Sheet',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('game', models.CharField(max_length=20)),
                ('rules', models.JSONField()),
                ('equipment', models.JSONField(default=dict)),
                ('seats', models.PositiveSmallIntegerField()),
                ('needs_winner', models.BooleanField(default=False)),
                ('version', models.UUIDField(default=uuid.uuid4)),
                ('is_begun', models.BooleanField(default=False)),
                ('is_level', models.BooleanField(default=False)),
                ('scores', models.JSONField(default=list)),
                ('places', models.JSONField(default=list)),
                ('tallies', models.JSONField(default=dict)),
                ('ending', models.CharField(blank=True, max_length=20)),
            ],
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uuid', models.UUIDField()),
                ('number', models.PositiveIntegerField()),
                ('kind', models.CharField(max_length=20)),
                ('data', models.JSONField(default=dict)),
                ('replaces', models.PositiveIntegerField(null=True)),
                ('author', models.CharField(blank=True, max_length=150)),
                ('written_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('sheet', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='scoring.sheet')),
            ],
            options={
                'verbose_name_plural': 'entries',
                'ordering': ['number'],
                'constraints': [models.UniqueConstraint(fields=('sheet', 'number'), name='one_entry_for_each_number'), models.UniqueConstraint(fields=('sheet', 'uuid'), name='each_entry_once')],
            },
        ),
    ]
