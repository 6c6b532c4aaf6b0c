import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import tournament.models.referees
import tournament.pictures.models
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tournament', '0002_overlaps'),
    ]

    operations = [
        migrations.AddField(
            model_name='registration',
            name='has_paid',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='signup',
            name='outside_form',
            field=models.CharField(blank=True, max_length=500, validators=[django.core.validators.URLValidator(schemes=['http', 'https'])]),
        ),
        migrations.AddField(
            model_name='tournament',
            name='colour',
            field=models.CharField(blank=True, max_length=7, validators=[django.core.validators.RegexValidator('\\A#[0-9a-f]{6}\\Z')], verbose_name='Colour'),
        ),
        migrations.AddField(
            model_name='tournament',
            name='contact',
            field=models.CharField(blank=True, max_length=200, verbose_name='Contact'),
        ),
        migrations.AddField(
            model_name='tournament',
            name='fee',
            field=models.CharField(blank=True, max_length=100, verbose_name='Entry fee'),
        ),
        migrations.AddField(
            model_name='tournament',
            name='is_markdown',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='tournament',
            name='site_address',
            field=models.CharField(blank=True, max_length=500, validators=[django.core.validators.URLValidator(schemes=['http', 'https'])]),
        ),
        migrations.AddField(
            model_name='tournament',
            name='venue',
            field=models.CharField(blank=True, max_length=200, verbose_name='Venue'),
        ),
        migrations.CreateModel(
            name='Picture',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(default=tournament.pictures.models.new_key, max_length=12, validators=[django.core.validators.RegexValidator('\\A[0-9a-f]{12}\\Z')])),
                ('width', models.PositiveSmallIntegerField()),
                ('height', models.PositiveSmallIntegerField()),
                ('jpeg', models.BinaryField()),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='pictures', to='tournament.tournament')),
            ],
            options={
                'base_manager_name': 'objects',
            },
        ),
        migrations.AddField(
            model_name='tournament',
            name='picture',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tournament.picture'),
        ),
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
        migrations.CreateModel(
            name='Question',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('label', models.CharField(max_length=100, verbose_name='Question')),
                ('kind', models.CharField(choices=[('text', 'A line of text'), ('choice', 'One of several choices'), ('tick', 'A box to tick')], default='text', max_length=10, verbose_name='Kind of answer')),
                ('choices', models.JSONField(default=list)),
                ('is_required', models.BooleanField(default=False, verbose_name='It must be answered')),
                ('is_public', models.BooleanField(default=False, help_text='Otherwise only the organisers see them.', verbose_name='Show the answers in public')),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='questions', to='tournament.tournament')),
            ],
            options={
                'ordering': ['position', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='Answer',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.CharField(max_length=200)),
                ('registration', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='answers', to='tournament.registration')),
                ('question', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='answers', to='tournament.question')),
            ],
            options={
                'ordering': ['question__position', 'question_id'],
            },
        ),
        migrations.AddConstraint(
            model_name='picture',
            constraint=models.UniqueConstraint(fields=('tournament', 'key'), name='one_picture_for_each_key'),
        ),
        migrations.AddConstraint(
            model_name='answer',
            constraint=models.UniqueConstraint(fields=('registration', 'question'), name='one_answer_for_each_question'),
        ),
    ]
