"""With a real model, which is downloaded on first use."""

import os
import subprocess
import sys

import numpy as np
import pytest
from sentence_transformers import SentenceTransformer
from sklearn.metrics import adjusted_mutual_info_score

from benchmarks.corpora import exported
from benchmarks.map_quality import MODEL
from citu import BuildSettings, Project, UserError
from citu.build import learning
from citu.build.embeddings import embed
from tests.browser.servers import site


def test_embeddings_change_the_map_and_are_cached(sample_file, tmp_path, monkeypatch):
    project = Project(tmp_path)
    project.add([sample_file])
    project.build(BuildSettings(regions=8))
    plain = exported(project)
    project.build(BuildSettings(regions=8, embeddings=MODEL, fresh=True))
    joined = exported(project)

    topics = [row["id"].split("-")[0] for row in joined]
    assert adjusted_mutual_info_score(topics, [row["region"] for row in joined]) > 0.85
    assert [row["x"] for row in joined] != [row["x"] for row in plain]
    assert [row["keyphrases"] for row in joined] == [row["keyphrases"] for row in plain]

    monkeypatch.setitem(sys.modules, "sentence_transformers", None)  # importing it now fails
    project.build(BuildSettings(regions=8, embeddings=MODEL, fresh=True))
    assert exported(project) == joined


def test_an_update_joins_the_embeddings_of_the_new_documents(sample_file, tmp_path, monkeypatch):
    monkeypatch.setattr(learning, "SAMPLES", 0)
    project, lines, steps = Project(tmp_path), sample_file.read_bytes().splitlines(keepends=True), []
    (tmp_path / "early.jsonl").write_bytes(b"".join(line for line in lines if line not in lines[::13]))
    (tmp_path / "late.jsonl").write_bytes(b"".join(lines[::13]))
    for name in ("early", "late"):
        project.add([tmp_path / f"{name}.jsonl"])
        atlas = project.build(
            BuildSettings(regions=8, embeddings=MODEL), lambda step, _: steps.append(step.code)
        )
    assert "learning.folding_in" in steps
    rows = exported(project)
    topic_of = {region.id: atlas.entries(region.id)[0].id.split("-")[0] for region in atlas.children()}
    assert sum(topic_of[row["region"]] == row["id"].split("-")[0] for row in rows[-16:]) >= 14


def test_a_model_that_was_downloaded_loads_without_asking_the_hub():
    SentenceTransformer(MODEL)
    asked, script = [], f"from citu.build.embeddings import _load; _load({MODEL!r})"
    with site(asked.append) as hub:
        subprocess.run([sys.executable, "-c", script], env=os.environ | {"HF_ENDPOINT": hub}, check=True)
    assert asked == []


def test_a_folder_serves_as_the_model(tmp_path):
    model = SentenceTransformer(MODEL)
    model.save(str(tmp_path / "model"))
    texts = ["海上风电", "家庭医生"]
    vectors = embed(texts, str(tmp_path / "model"), tmp_path / "cache.sqlite", lambda share: None)
    np.testing.assert_allclose(vectors, model.encode(texts), atol=2e-3)


def test_a_folder_that_holds_no_model_is_named(tmp_path):
    with pytest.raises(UserError, match="could not be loaded"):
        embed(["海上风电"], str(tmp_path), tmp_path / "cache.sqlite", lambda share: None)
