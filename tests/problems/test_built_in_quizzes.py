import pytest

from judge.model.blobs import FolderStore
from tests.problems.packages import QUIZZES
from tests.problems.quizzes import check_quiz


@pytest.mark.parametrize("slug", QUIZZES)
def test_the_quiz_has_the_shape_of_the_exam(slug, tmp_path):
    check_quiz(slug, FolderStore(tmp_path))
