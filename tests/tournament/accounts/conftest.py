import pytest
from django.contrib.auth.models import User


@pytest.fixture
def member(db):
    return User.objects.create_user("河上小鉄", password="megane-2002")
