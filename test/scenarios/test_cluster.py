import subprocess

from servers import PROJECT


def test_a_private_cluster_has_hypgen_and_no_network_port(new_cluster):
    database = new_cluster(work_mem="7MB").database
    database.rows("CREATE EXTENSION hypgen")
    assert database.value("SHOW work_mem") == "7MB"
    assert database.value("SHOW listen_addresses") == ""


def test_other_folders_are_left_alone(tmp_path):
    (tmp_path / "notes").write_text("mine")
    for verb in ["start", "remove"]:
        assert subprocess.run([PROJECT / "scripts" / "cluster", verb, tmp_path]).returncode == 1
    assert [path.name for path in tmp_path.iterdir()] == ["notes"]
