import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import tournament.models.referees
import tournament.pictures.models
import uuid
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tournament', '0002_overlaps'),
    ]

    operations = [
        migrations.CreateModel(
            name='Heartbeat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('beat_at', models.BigIntegerField()),
                ('downtime', models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='PracticeClosure',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('closed_by', models.CharField(max_length=150)),
                ('closed_at', models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name='PracticeGame',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('game', models.CharField(max_length=20)),
                ('seats', models.PositiveSmallIntegerField()),
                ('has_bots', models.BooleanField(default=False)),
                ('invitation', models.CharField(default=tournament.models.referees.new_token, max_length=32, unique=True)),
                ('secret_state', models.JSONField()),
                ('revision', models.PositiveIntegerField(default=0)),
                ('expires_at', models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.AddField(
            model_name='match',
            name='for_place',
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='player',
            name='club',
            field=models.CharField(blank=True, max_length=60, verbose_name='Club'),
        ),
        migrations.AddField(
            model_name='registration',
            name='has_paid',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='seat',
            name='instead_of',
            field=models.CharField(blank=True, choices=[('bye', 'Bye'), ('sitting_out', 'Sitting Out')], default='', max_length=12),
        ),
        migrations.AddField(
            model_name='series',
            name='best_of',
            field=models.PositiveSmallIntegerField(blank=True, help_text="With 4, only a player's best four add up. Leave it empty to count them all.", null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(100)], verbose_name='Events that count for each player'),
        ),
        migrations.AddField(
            model_name='signup',
            name='outside_form',
            field=models.CharField(blank=True, max_length=500, validators=[django.core.validators.URLValidator(schemes=['http', 'https'])]),
        ),
        migrations.AddField(
            model_name='stage',
            name='bank_minutes',
            field=models.PositiveSmallIntegerField(default=5, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(180)], verbose_name="Each player's time for a match, in minutes"),
        ),
        migrations.AddField(
            model_name='stage',
            name='bye_margin',
            field=models.PositiveSmallIntegerField(default=0, validators=[django.core.validators.MaxValueValidator(999)], verbose_name='The fixed margin'),
        ),
        migrations.AddField(
            model_name='stage',
            name='bye_score',
            field=models.CharField(choices=[('margin', 'A win by a fixed margin'), ('average', "A win with the player's own average scores")], default='margin', max_length=10, verbose_name='A bye counts as'),
        ),
        migrations.AddField(
            model_name='stage',
            name='club_rounds',
            field=models.PositiveSmallIntegerField(default=2, help_text='Counted from the first. The last round is always paired by points.', validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(50)], verbose_name='Rounds in which clubmates are kept apart'),
        ),
        migrations.AddField(
            model_name='stage',
            name='days_per_round',
            field=models.PositiveSmallIntegerField(default=0, help_text='With 0, a round is played at once. Otherwise the players choose a time before its deadline.', validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(60)], verbose_name='Days for each round'),
        ),
        migrations.AddField(
            model_name='stage',
            name='fixture_version',
            field=models.PositiveSmallIntegerField(default=1, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(2)]),
        ),
        migrations.AddField(
            model_name='stage',
            name='increment_seconds',
            field=models.PositiveSmallIntegerField(default=15, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(120)], verbose_name='Seconds added for each move'),
        ),
        migrations.AddField(
            model_name='stage',
            name='is_consolation',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='stage',
            name='is_paused',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='stage',
            name='no_show_minutes',
            field=models.PositiveSmallIntegerField(default=10, help_text='For rounds that are played at once. They lose that match, and can come back for the next.', validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(240)], verbose_name='Minutes to wait for a player who has not come'),
        ),
        migrations.AddField(
            model_name='stage',
            name='on_timeout',
            field=models.CharField(choices=[('move', 'The site makes that move for them'), ('forfeit', 'They lose the match'), ('desk', 'Nothing, until you rule on it at the desk')], default='move', max_length=10, verbose_name='When a player runs out of time'),
        ),
        migrations.AddField(
            model_name='stage',
            name='online',
            field=models.BooleanField(default=False, help_text='The site deals, and each player plays from their own page. It needs no cards and no table.', verbose_name='Play this stage on the site'),
        ),
        migrations.AddField(
            model_name='stage',
            name='opens_at',
            field=models.DateTimeField(blank=True, help_text='Nothing is dealt before then. If it is empty, players can begin at any time.', null=True, verbose_name='Play opens at'),
        ),
        migrations.AddField(
            model_name='stage',
            name='places',
            field=models.PositiveSmallIntegerField(default=0, validators=[django.core.validators.MaxValueValidator(2048)], verbose_name='Matches for the lower places'),
        ),
        migrations.AddField(
            model_name='stage',
            name='sit_out_points',
            field=models.DecimalField(blank=True, decimal_places=1, help_text='Enter 0 or more, and players can ask to miss a round. Leave it empty, and they cannot.', max_digits=4, null=True, verbose_name='Points for sitting out a round'),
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
            name='game_name',
            field=models.CharField(blank=True, max_length=60, verbose_name='Name of the game'),
        ),
        migrations.AddField(
            model_name='tournament',
            name='is_markdown',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='tournament',
            name='opponent_confirms',
            field=models.BooleanField(default=False, help_text='An agreed result needs no referee. A dispute, or a confirmation that does not come, goes to the desk.', verbose_name='Players score on their own pages, and the opponent confirms'),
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
        migrations.AlterField(
            model_name='slot',
            name='departure',
            field=models.CharField(blank=True, choices=[('left', 'Left'), ('annulled', 'Annulled'), ('as_winner', 'As Winner')], max_length=10),
        ),
        migrations.CreateModel(
            name='CalledOff',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('match_key', models.BigIntegerField()),
                ('players', models.CharField(max_length=400)),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='called_off', to='tournament.tournament')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Commentary',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('spot', models.CharField(max_length=100, validators=[django.core.validators.RegexValidator('\\A(?:opening|placings|road|records|closing|aside-[0-9a-f]{8}|(stage|group|match)-([0-9]{1,4})((?:-[0-9]{1,9}){0,7}))\\Z')])),
                ('subject', models.CharField(blank=True, max_length=200)),
                ('text', models.TextField(blank=True, max_length=4000)),
                ('english', models.TextField(blank=True, max_length=4000)),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='commentaries', to='tournament.tournament')),
            ],
            options={
                'verbose_name_plural': 'commentaries',
            },
        ),
        migrations.CreateModel(
            name='HelpRequest',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('referee', 'Referee'), ('withdrawal', 'Withdrawal')], max_length=10)),
                ('note', models.CharField(blank=True, max_length=200)),
                ('made_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='help_requests', to='tournament.player')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='LiveMatch',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('stamp', models.UUIDField(default=uuid.uuid4)),
                ('players', models.JSONField(default=list)),
                ('follows', models.UUIDField(null=True)),
                ('bout', models.JSONField()),
                ('timing', models.JSONField()),
                ('began_at', models.DateTimeField(null=True)),
                ('is_paused', models.BooleanField(default=False)),
                ('is_dealt_again', models.BooleanField(default=False)),
                ('entry', models.PositiveIntegerField(null=True)),
                ('wakes_at', models.BigIntegerField(db_index=True, null=True)),
                ('match', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='live', to='tournament.match')),
            ],
        ),
        migrations.CreateModel(
            name='Notice',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField(max_length=500, verbose_name='Notice')),
                ('posted_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='notices', to='tournament.tournament')),
            ],
            options={
                'ordering': ['-pk'],
            },
        ),
        migrations.CreateModel(
            name='Person',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('slug', models.SlugField(max_length=60, unique=True)),
                ('key', models.UUIDField(default=uuid.uuid4)),
                ('name', models.CharField(max_length=60, verbose_name='Name')),
                ('note', models.CharField(blank=True, help_text='It is public, and tells two people of one name apart.', max_length=100, verbose_name='Note')),
                ('visibility', models.CharField(choices=[('shown', 'Shown'), ('unlisted', 'Unlisted'), ('hidden', 'Hidden')], default='shown', max_length=10, verbose_name='On public pages')),
                ('brought', models.JSONField(default=list)),
                ('merged_into', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='absorbed', to='tournament.person')),
            ],
            options={
                'verbose_name_plural': 'people',
                'ordering': ['name', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='Identity',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.UUIDField()),
                ('name', models.CharField(blank=True, max_length=60)),
                ('visibility', models.CharField(choices=[('shown', 'Shown'), ('unlisted', 'Unlisted'), ('hidden', 'Hidden')], default='shown', max_length=10)),
                ('real_name', models.CharField(blank=True, max_length=60)),
                ('real_note', models.CharField(blank=True, max_length=100)),
                ('player', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='identity', to='tournament.player')),
                ('person', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='identities', to='tournament.person')),
            ],
            options={
                'verbose_name_plural': 'identities',
            },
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
        migrations.CreateModel(
            name='Photo',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('caption', models.CharField(blank=True, max_length=200)),
                ('position', models.PositiveIntegerField(default=0)),
                ('commentary', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='photos', to='tournament.commentary')),
                ('picture', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='tournament.picture')),
            ],
            options={
                'ordering': ['position', 'pk'],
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
            name='Guest',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('seat', models.PositiveSmallIntegerField()),
                ('name', models.CharField(blank=True, max_length=20)),
                ('token', models.CharField(default=tournament.models.referees.new_token, max_length=32, unique=True)),
                ('practice', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='guests', to='tournament.practicegame')),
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
        migrations.CreateModel(
            name='SitOut',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('round', models.PositiveSmallIntegerField(validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(50)])),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sit_outs', to='tournament.player')),
                ('stage', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sit_outs', to='tournament.stage')),
            ],
            options={
                'ordering': ['round', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='Attestation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('seat', models.PositiveSmallIntegerField()),
                ('version', models.UUIDField()),
                ('agrees', models.BooleanField()),
                ('match', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='attestations', to='tournament.match')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('match', 'seat'), name='one_attestation_for_each_seat')],
            },
        ),
        migrations.AddConstraint(
            model_name='commentary',
            constraint=models.UniqueConstraint(fields=('tournament', 'spot'), name='one_commentary_for_each_spot'),
        ),
        migrations.AddConstraint(
            model_name='helprequest',
            constraint=models.UniqueConstraint(fields=('player', 'kind'), name='one_request_of_each_kind'),
        ),
        migrations.AddConstraint(
            model_name='picture',
            constraint=models.UniqueConstraint(fields=('tournament', 'key'), name='one_picture_for_each_key'),
        ),
        migrations.AddConstraint(
            model_name='guest',
            constraint=models.UniqueConstraint(fields=('practice', 'seat'), name='one_guest_in_each_seat'),
        ),
        migrations.AddConstraint(
            model_name='answer',
            constraint=models.UniqueConstraint(fields=('registration', 'question'), name='one_answer_for_each_question'),
        ),
        migrations.AddConstraint(
            model_name='sitout',
            constraint=models.UniqueConstraint(fields=('stage', 'player', 'round'), name='one_sit_out_for_each_round'),
        ),
    ]
