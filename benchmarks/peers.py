"""Run the peers that lie beside the data folder. They are installed apart: PEERS names their Python."""

import json
import os
import subprocess
from pathlib import Path

from benchmarks.corpora import Row

MAP_PEERS = {
    "rjieba": "rjieba, TF-IDF, SVD, k-means",
    "minisom": "jieba, TF-IDF, SVD, MiniSom",
    "lsa": "jieba, TF-IDF, SVD, k-means, UMAP",
    "bertopic": "BERTopic",
}


def requested() -> dict[str, str]:
    """PEER_NAMES narrows them down, as BERTopic takes minutes on a corpus."""
    names = os.environ.get("PEER_NAMES", " ".join(MAP_PEERS)).split() if os.environ.get("PEERS") else []
    return {name: MAP_PEERS[name] for name in names}


def command(data: Path, name: str, documents: Path, regions: int) -> list[str]:
    return [os.environ["PEERS"], str(data.resolve().parent / "peers.py"), name, str(documents), str(regions)]


def run_peer(data: Path, name: str, documents: Path, regions: int) -> list[Row]:
    output = subprocess.check_output(command(data, name, documents, regions), encoding="utf-8")
    return [json.loads(line) for line in output.split("\n") if line]
