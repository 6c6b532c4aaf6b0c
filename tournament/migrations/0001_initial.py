import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import tournament.models.referees
import tournament.models.series
import tournament.models.stages
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('scoring', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Attempt',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(db_index=True, max_length=64)),
                ('expires_at', models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name='Group',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('name', models.CharField(max_length=40, verbose_name='Group name')),
                ('uneven_accepted', models.BooleanField(default=False)),
                ('is_settled', models.BooleanField(default=False)),
                ('stamp', models.UUIDField(default=uuid.uuid4)),
            ],
            options={
                'ordering': ['stage__number', 'number'],
            },
        ),
        migrations.CreateModel(
            name='Milestone',
            fields=[
                ('key', models.CharField(max_length=40, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name='Player',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('seed', models.PositiveIntegerField(verbose_name='Seed')),
                ('name', models.CharField(max_length=60, verbose_name='Name')),
                ('note', models.CharField(blank=True, help_text='Such as a favourite character.', max_length=100, verbose_name='Note')),
                ('status', models.CharField(choices=[('active', 'Playing'), ('withdrawn', 'Withdrawn'), ('disqualified', 'Disqualified'), ('replaced', 'Replaced')], default='active', max_length=20)),
                ('status_reason', models.CharField(blank=True, max_length=200)),
            ],
            options={
                'ordering': ['seed', 'number'],
            },
        ),
        migrations.CreateModel(
            name='Schedule',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('day', models.DateField(null=True)),
                ('starts', models.TimeField(null=True)),
                ('closes', models.TimeField(null=True)),
                ('tables', models.PositiveSmallIntegerField(null=True)),
                ('is_rolling', models.BooleanField(default=False)),
                ('briefing', models.PositiveSmallIntegerField(default=10)),
                ('changeover', models.PositiveSmallIntegerField(default=3)),
                ('delay', models.PositiveSmallIntegerField(default=0)),
                ('minutes_per_hand', models.FloatField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name='Stage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('name', models.CharField(blank=True, max_length=60, verbose_name='Stage name')),
                ('format', models.CharField(choices=[('league', 'League'), ('knockout', 'Knockout'), ('double_elimination', 'Double elimination'), ('swiss', 'Swiss'), ('tables', 'Tables of three or more')], default='league', max_length=20, verbose_name='Format')),
                ('group_count', models.PositiveSmallIntegerField(default=1, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(2048)], verbose_name='Groups')),
                ('advance', models.PositiveSmallIntegerField(default=1, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(2048)], verbose_name='Going through from each group')),
                ('wildcards', models.PositiveSmallIntegerField(default=0, validators=[django.core.validators.MaxValueValidator(2048)], verbose_name='Best runners-up who also go through')),
                ('rounds', models.PositiveSmallIntegerField(default=4, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(50)], verbose_name='Rounds')),
                ('seats', models.PositiveSmallIntegerField(default=3, validators=[django.core.validators.MinValueValidator(2), django.core.validators.MaxValueValidator(6)], verbose_name='Players at a table')),
                ('legs', models.PositiveSmallIntegerField(choices=[(1, 'Once'), (2, 'Twice')], default=1, verbose_name='Each pair meets')),
                ('third_place', models.BooleanField(default=False, verbose_name='Play a third-place match')),
                ('final_reset', models.BooleanField(default=False, verbose_name='Play the final again if the unbeaten player loses it')),
                ('win_points', models.DecimalField(decimal_places=1, default=3, max_digits=4, verbose_name='Points for a win')),
                ('draw_points', models.DecimalField(decimal_places=1, default=1, max_digits=4, verbose_name='Points for a draw')),
                ('loss_points', models.DecimalField(decimal_places=1, default=0, max_digits=4, verbose_name='Points for a loss')),
                ('tiebreaks', models.JSONField(blank=True, default=tournament.models.stages.default_tiebreaks)),
                ('rules', models.JSONField(blank=True, default=dict)),
                ('draw', models.CharField(choices=[('random', 'At random'), ('seeded', 'By seed'), ('by_hand', 'By hand')], default='seeded', max_length=10, verbose_name='Draw')),
                ('draw_seed', models.PositiveIntegerField(default=0, verbose_name='Random seed')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='ApiToken',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('label', models.CharField(blank=True, max_length=60)),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('ending', models.CharField(max_length=4)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('last_used_on', models.DateField(null=True)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='api_tokens', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-pk'],
            },
        ),
        migrations.CreateModel(
            name='Invitation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('expires_at', models.DateTimeField()),
                ('invited_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='invitations', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Match',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('round', models.PositiveSmallIntegerField()),
                ('number', models.PositiveIntegerField()),
                ('part', models.CharField(default='main', max_length=20)),
                ('steps_left', models.PositiveSmallIntegerField(null=True)),
                ('status', models.CharField(choices=[('proposed', 'Proposed'), ('waiting', 'Waiting'), ('ready', 'Ready'), ('playing', 'Playing'), ('reported', 'To be confirmed'), ('finished', 'Finished'), ('bye', 'Bye'), ('cancelled', 'Cancelled'), ('shelved', 'Set aside')], default='waiting', max_length=10)),
                ('is_annulled', models.BooleanField(default=False)),
                ('awaits_confirmation', models.BooleanField(default=False)),
                ('group', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='matches', to='tournament.group')),
                ('sheet', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='match', to='scoring.sheet')),
            ],
            options={
                'verbose_name_plural': 'matches',
                'ordering': ['group__stage__number', 'round', 'group__number', 'number', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='Adjustment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('points', models.DecimalField(decimal_places=1, help_text='With a minus for a penalty, such as -1.', max_digits=4, verbose_name='League points')),
                ('reason', models.CharField(help_text='It is shown under the standings.', max_length=200, verbose_name='Reason')),
                ('group', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='adjustments', to='tournament.group')),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='adjustments', to='tournament.player')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Absence',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('until', models.DateTimeField()),
                ('player', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='absence', to='tournament.player')),
            ],
        ),
        migrations.CreateModel(
            name='Sitting',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('table', models.PositiveSmallIntegerField(null=True)),
                ('called_at', models.DateTimeField(null=True)),
                ('extra_minutes', models.PositiveSmallIntegerField(default=0)),
                ('match', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='sitting', to='tournament.match')),
            ],
        ),
        migrations.CreateModel(
            name='Slot',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('is_empty', models.BooleanField(default=False)),
                ('is_kept', models.BooleanField(default=False)),
                ('position', models.PositiveSmallIntegerField()),
                ('source_rank', models.PositiveSmallIntegerField(null=True)),
                ('departure', models.CharField(blank=True, choices=[('left', 'Left'), ('annulled', 'Annulled')], max_length=10)),
                ('group', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='slots', to='tournament.group')),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='%(class)ss', to='tournament.player')),
                ('source_group', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='feeds', to='tournament.group')),
            ],
            options={
                'ordering': ['position'],
            },
        ),
        migrations.CreateModel(
            name='Seat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('is_empty', models.BooleanField(default=False)),
                ('is_kept', models.BooleanField(default=False)),
                ('index', models.PositiveSmallIntegerField()),
                ('takes_loser', models.BooleanField(default=False)),
                ('match', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='tournament.match')),
                ('played_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='tournament.player')),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='%(class)ss', to='tournament.player')),
                ('source_match', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='feeds', to='tournament.match')),
                ('slot', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='tournament.slot')),
            ],
            options={
                'ordering': ['index'],
            },
        ),
        migrations.CreateModel(
            name='Period',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('round', models.PositiveSmallIntegerField()),
                ('minutes', models.PositiveSmallIntegerField(null=True)),
                ('break_after', models.PositiveSmallIntegerField(default=0)),
                ('stage', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='periods', to='tournament.stage')),
            ],
            options={
                'ordering': ['stage__number', 'round'],
            },
        ),
        migrations.CreateModel(
            name='Lot',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('order', models.JSONField()),
                ('method', models.CharField(choices=[('lot', 'Drawing lots'), ('play_off', 'A play-off'), ('decision', "The organiser's decision")], default='lot', max_length=10, verbose_name='Settled by')),
                ('note', models.CharField(blank=True, max_length=200, verbose_name='Note')),
                ('group', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='lots', to='tournament.group')),
                ('stage', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='lots', to='tournament.stage')),
            ],
            options={
                'ordering': ['-pk'],
            },
        ),
        migrations.AddField(
            model_name='group',
            name='stage',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='groups', to='tournament.stage'),
        ),
        migrations.CreateModel(
            name='Clock',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('round', models.PositiveSmallIntegerField()),
                ('ends_at', models.DateTimeField()),
                ('paused_at', models.DateTimeField(null=True)),
                ('schedule', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='clock', to='tournament.schedule')),
                ('stage', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='clocks', to='tournament.stage')),
            ],
        ),
        migrations.CreateModel(
            name='Tournament',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uuid', models.UUIDField(default=uuid.uuid4, unique=True)),
                ('slug', models.SlugField(max_length=60, unique=True, verbose_name='Address')),
                ('name', models.CharField(max_length=100, verbose_name='Event name')),
                ('game', models.CharField(max_length=20)),
                ('is_public', models.BooleanField(default=True, help_text='Otherwise it is a draft, seen only by its organisers and referees.', verbose_name='Public')),
                ('description', models.TextField(blank=True, max_length=2000, verbose_name='About the event')),
                ('time_zone', models.CharField(default='Asia/Tokyo', max_length=64, verbose_name='Time zone')),
                ('rules', models.JSONField(default=dict)),
                ('equipment', models.JSONField(default=dict)),
                ('outline', models.CharField(blank=True, max_length=20)),
                ('on_withdrawal', models.CharField(choices=[('forfeit', 'Played matches stand, and the rest are forfeited'), ('annul', 'All their league matches are annulled')], default='forfeit', max_length=10, verbose_name='When a player leaves')),
                ('forfeit_score', models.PositiveSmallIntegerField(default=0, help_text='0 makes it a win by 0-0.', validators=[django.core.validators.MaxValueValidator(999)], verbose_name='A walkover is won by')),
                ('players_may_score', models.BooleanField(default=False, help_text='From a QR code for that match alone. The result counts once a referee confirms it.', verbose_name='Players may score their own match')),
                ('needs_second_person', models.BooleanField(default=False, help_text='Another referee, or an organiser.', verbose_name="A second person confirms each referee's result")),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('revision', models.PositiveIntegerField(default=0)),
                ('stamp', models.UUIDField(default=uuid.uuid4)),
                ('champion', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tournament.player')),
                ('organisers', models.ManyToManyField(blank=True, related_name='tournaments', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-created_at'],
            },
        ),
        migrations.AddField(
            model_name='stage',
            name='tournament',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='stages', to='tournament.tournament'),
        ),
        migrations.CreateModel(
            name='SignUp',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('is_open', models.BooleanField(default=False, verbose_name='Take sign-ups on the public page')),
                ('cap', models.PositiveSmallIntegerField(blank=True, help_text='Anyone after that joins the waiting list. Leave it empty for no limit.', null=True, validators=[django.core.validators.MinValueValidator(2), django.core.validators.MaxValueValidator(2048)], verbose_name='Number of places')),
                ('closes_at', models.DateTimeField(blank=True, null=True, verbose_name='Closing time')),
                ('tournament', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='signup', to='tournament.tournament')),
            ],
        ),
        migrations.CreateModel(
            name='Series',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('slug', models.SlugField(max_length=60, unique=True, verbose_name='Address')),
                ('name', models.CharField(max_length=100, verbose_name='Series name')),
                ('points', models.JSONField(default=tournament.models.series.default_points)),
                ('organisers', models.ManyToManyField(related_name='series', to=settings.AUTH_USER_MODEL)),
                ('events', models.ManyToManyField(related_name='series', to='tournament.tournament', verbose_name='Events in the series')),
            ],
            options={
                'verbose_name_plural': 'series',
                'ordering': ['name', 'slug'],
            },
        ),
        migrations.AddField(
            model_name='schedule',
            name='tournament',
            field=models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='schedule', to='tournament.tournament'),
        ),
        migrations.CreateModel(
            name='Registration',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('note', models.CharField(blank=True, max_length=100)),
                ('token', models.UUIDField(default=uuid.uuid4, unique=True)),
                ('is_present', models.BooleanField(default=False)),
                ('player', models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='registration', to='tournament.player')),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='registrations', to='tournament.tournament')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='RefereeLink',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token', models.CharField(default=tournament.models.referees.new_token, max_length=32, unique=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('shown_at', models.CharField(blank=True, max_length=300)),
                ('is_revoked', models.BooleanField(default=False)),
                ('group', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='tournament.group')),
                ('match', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='links', to='tournament.match')),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='referee_links', to='tournament.tournament')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.AddField(
            model_name='player',
            name='tournament',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='players', to='tournament.tournament'),
        ),
        migrations.CreateModel(
            name='Change',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('revision', models.PositiveIntegerField()),
                ('author', models.CharField(blank=True, max_length=150)),
                ('action', models.CharField(max_length=40)),
                ('details', models.JSONField(default=dict)),
                ('made_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('match', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tournament.match')),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='changes', to='tournament.tournament')),
            ],
            options={
                'ordering': ['-revision'],
            },
        ),
        migrations.AddIndex(
            model_name='match',
            index=models.Index(fields=['group', 'status'], name='tournament__group_i_24b3bd_idx'),
        ),
        migrations.AddConstraint(
            model_name='slot',
            constraint=models.UniqueConstraint(fields=('group', 'position'), name='one_slot_for_each_position'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(fields=('match', 'index'), name='one_seat_for_each_index'),
        ),
        migrations.AddConstraint(
            model_name='period',
            constraint=models.UniqueConstraint(fields=('stage', 'round'), name='one_period_for_each_round'),
        ),
        migrations.AddConstraint(
            model_name='group',
            constraint=models.UniqueConstraint(fields=('stage', 'number'), name='one_group_for_each_number'),
        ),
        migrations.AddConstraint(
            model_name='stage',
            constraint=models.UniqueConstraint(fields=('tournament', 'number'), name='one_stage_for_each_number'),
        ),
        migrations.AddConstraint(
            model_name='player',
            constraint=models.UniqueConstraint(fields=('tournament', 'name'), name='one_player_for_each_name'),
        ),
        migrations.AddConstraint(
            model_name='player',
            constraint=models.UniqueConstraint(fields=('tournament', 'number'), name='one_player_for_each_number'),
        ),
        migrations.AddConstraint(
            model_name='change',
            constraint=models.UniqueConstraint(fields=('tournament', 'revision'), name='one_change_for_each_revision'),
        ),
    ]
