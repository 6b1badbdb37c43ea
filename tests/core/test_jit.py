import numba

from gridstudio.core import jit


def test_the_cache_moves_when_a_callee_or_the_bounds_check_changes(tmp_path, monkeypatch):
    folder_for, callee = jit._cache_folder.__wrapped__, tmp_path / "parts" / "callee.py"
    callee.parent.mkdir()
    callee.write_text("x = 1")
    folders = [folder_for(tmp_path), folder_for(tmp_path)]
    callee.write_text("x = 2")
    folders.append(folder_for(tmp_path))
    monkeypatch.setattr(numba.config, "BOUNDSCHECK", not numba.config.BOUNDSCHECK)
    folders.append(folder_for(tmp_path))
    assert folders[0] == folders[1]
    assert len(set(folders)) == 3
