import json
import shutil
from pathlib import Path

import pytest

from workbench import verify
from workbench.running.saved import VERSION, digest

SAMPLES = Path(__file__).with_name("saved")
LEMMA = """
outside = lemma.cite("outside", "sin(exp(exp(99))) > 3/4")
middle = lemma.claim("middle", "sin(exp(exp(99))) > 1/2", using=[outside, lemma.model("model", "")])
lemma.claim("top", "sin(exp(exp(99))) > 1/4", using=[middle])
lemma.erratum("sign", printed="K > 0", corrected="K >= 0", let={"K": "x^2"}, effect="")
lemma.constant("root", "sqrt(2)")
"""


def conclusions(rows):
    fields = "id", "verdict", "statement", "given", "witness", "value"
    return sorted([*map(row.get, fields), sorted(row["assumes"])] for row in rows)


@pytest.fixture
def tampered(tmp_path):
    """Verifies the sample of "top" after `change`, with a digest that is right for it or not."""

    def run(change, *, reseal=True):
        (sample,) = (SAMPLES / f"version-{VERSION}").glob("*-top.*")
        document = json.loads(sample.read_text())
        change(document)
        document["digest"] = digest(document) if reseal else document["digest"]
        (tmp_path / "changed.json").write_text(json.dumps(document))
        (result,) = verify(tmp_path)
        return result

    return run


def test_what_is_saved_is_verified_by_the_kernel_alone(cli, module, no_search):
    saved = cli("check", module(LEMMA), "--save", "proofs", "--json")
    verified = cli("verify", "proofs", "--json", **no_search)
    assert (saved.returncode, verified.returncode) == (0, 0)
    assert conclusions(verified.rows) == conclusions(saved.rows[1:])


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_the_sample_of_each_format_version_still_verifies(version):
    audit = verify(SAMPLES / f"version-{version}")
    assert (audit.summary, audit.exit_status) == ("4 proved, 1 erratum", 0)


def test_any_edit_is_noticed_even_to_another_true_statement(tampered):
    result = tampered(lambda d: d.update(statement="sin(exp(exp(99))) > 1/5"), reseal=False)
    assert (result.verdict, result.exit_status) == ("error", 1)


@pytest.mark.parametrize(
    "change",
    [
        lambda d: d.update(statement="sin(exp(exp(99))) > 2"),
        lambda d: d.update(given=["1 > 0"]),
        lambda d: d.update(verdict="refuted"),
        lambda d: d.update(value="1.5"),
        lambda d: d.update(using=[]),
        lambda d: d.update(certificate={}),
        lambda d: d["certificate"].update(proofs=[]),
        lambda d: d["premises"][1].update(statement="sin(exp(exp(99))) > 2"),
        lambda d: d["premises"][0].update(verdict="proved", certificate=d["certificate"]),
    ],
)
def test_a_forgery_with_the_right_digest_is_rejected(tampered, change):
    result = tampered(change)
    assert (result.verdict, result.exit_status) == ("error", 1)


def test_a_citation_cannot_be_hidden(tampered):
    def hide(document):
        for record in (document, *document["premises"]):
            record["assumes"] = []

    assert tampered(hide).assumes == ("paper.step/outside",)


@pytest.mark.parametrize(
    "change",
    [
        lambda d: d.update(version=VERSION + 1),
        lambda d: d.update(using=[2]),
        lambda d: d.update(using=[-1]),
        lambda d: d.update(statement=["x"]),
        lambda d: d.update(id=None),
        lambda d: d.update(premises=7),
        lambda d: d.update(premises=[7]),
        lambda d: d.update(verdict="cited", certificate=None),
        lambda d: d.pop("certificate"),
    ],
)
def test_a_malformed_file_is_bad_input(tampered, change):
    result = tampered(change)
    assert (result.verdict, result.exit_status) == ("error", 2)


def test_a_broken_file_does_not_stop_the_others(tmp_path):
    folder = shutil.copytree(SAMPLES / f"version-{VERSION}", tmp_path / "proofs")
    (folder / "deep.json").write_text("[" * 100_000)
    (folder / "binary.json").write_bytes(b"\xff\x00")
    assert verify(folder).summary == "4 proved, 1 erratum, 2 errors"


def test_any_id_gets_its_own_file_inside_the_folder(cli, write, tmp_path):
    ids = ["../../up", "a/b", "a:b", "a:b", "", "x" * 1000]
    write("c.jsonl", "\n".join(json.dumps({"id": id, "statement": "1 > 0"}) for id in ids))
    for _ in range(2):
        cli("check", "c.jsonl", "--save", "proofs")
    assert len(list((tmp_path / "proofs").iterdir())) == len(ids)


def test_a_claim_that_loses_its_proof_loses_its_file(cli, claims, tmp_path):
    cli("check", claims("1 > 0"), "--save", "proofs")
    cli("check", claims("1 >"), "--save", "proofs")
    assert list((tmp_path / "proofs").iterdir()) == []


def saved_ids(folder):
    return sorted(result.id for result in verify(folder))


def test_deleted_claims_and_modules_lose_their_files(cli, module, tmp_path):
    module('lemma.claim("kept", "1 > 0"); lemma.claim("deleted", "2 > 0")', "mine/a.py")
    gone = module('lemma.claim("c", "3 > 0")', "mine/b.py")
    cli("check", "mine", "--save", "proofs")
    module('lemma.claim("kept", "1 > 0")', "mine/a.py")
    gone.unlink()
    cli("check", "mine/a.py", "--save", "proofs")
    assert saved_ids(tmp_path / "proofs") == ["paper.a/kept", "paper.b/c"]
    assert "removed 1 outdated certificate" in cli("check", "mine", "--save", "proofs").stderr
    assert saved_ids(tmp_path / "proofs") == ["paper.a/kept"]


def test_a_deleted_display_loses_its_file(cli, write, tmp_path):
    first, second = (f"% check:\n\\[ {n} > 0 \\label{{eq:{n}}} \\]\n" for n in (1, 2))
    cli("check", write("paper.tex", first + second), "--save", "proofs")
    cli("check", write("paper.tex", second), "--save", "proofs")
    assert saved_ids(tmp_path / "proofs") == ["eq:2"]


def test_other_targets_keep_their_files_even_under_the_same_ids(cli, claims, tmp_path):
    cli("check", claims("1 > 0", "2 > 0", name="a.jsonl"), "--save", "proofs")
    cli("check", claims("3 > 0", "4 > 0", name="b.jsonl"), "--save", "proofs")
    cli("check", claims("3 >", name="b.jsonl"), "--save", "proofs")
    assert sorted(result.statement for result in verify(tmp_path / "proofs")) == ["1 > 0", "2 > 0"]


def test_users_files_stay(cli, claims, tmp_path):
    proofs = tmp_path / "proofs"
    cli("check", claims("1 > 0", "2 > 0", "3 > 0"), "--save", proofs)
    _, copied, edited = sorted(proofs.iterdir())
    shutil.copy(copied, proofs / "my-copy.json")
    edited.write_text(edited.read_text().replace('"ref": null', '"ref": "mine"'))
    (proofs / "notes.0123456789.json").write_text("[]")
    before = set(proofs.iterdir())
    cli("check", claims("1 > 0"), "--save", proofs)
    assert before - set(proofs.iterdir()) == {copied}


@pytest.mark.parametrize("body", ["1 / 0", "@lemma.cases()\ndef build(): raise KeyError"])
def test_a_broken_module_loses_nothing(cli, module, tmp_path, body):
    cli("check", module('lemma.claim("a", "1 > 0")'), "--save", "proofs")
    assert cli("check", module(body), "--save", "proofs").returncode == 2
    assert saved_ids(tmp_path / "proofs") == ["paper.step/a"]


def test_an_interrupted_run_removes_nothing(cli, claims, module, tmp_path):
    cli("check", claims("1 > 0", "2 > 0"), "--save", "proofs")
    stop = module("raise KeyboardInterrupt")
    assert cli("check", claims("1 >"), stop, "--save", "proofs").returncode == 130
    assert saved_ids(tmp_path / "proofs") == ["0", "1"]


def test_a_file_that_names_no_origin_is_known_by_its_lemmas_id(cli, module, tmp_path):
    folder = shutil.copytree(SAMPLES / "version-1", tmp_path / "proofs")
    cli("check", module('lemma.claim("a", "1 > 0")', "other.py"), "--save", folder)
    assert len(saved_ids(folder)) == 6
    cli("check", module('lemma.claim("new", "1 > 0")'), "--save", folder)
    assert saved_ids(folder) == ["paper.other/a", "paper.step/new"]


def test_a_premise_that_stands_in_one_file_does_not_vouch_for_its_copy_in_another(
    tampered, tmp_path
):
    def damage(document):
        document["premises"][-1]["certificate"]["proofs"] = []

    assert tampered(damage).verdict == "error"
    (sample,) = (SAMPLES / f"version-{VERSION}").glob("*-top.*")
    shutil.copy(sample, tmp_path / "before.json")
    shutil.copy(sample, tmp_path / "later.json")
    assert [result.verdict for result in verify(tmp_path)] == ["proved", "error", "proved"]
