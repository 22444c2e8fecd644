"""Skip-gram against gensim, on the same tokens with the same parameters and threads."""

import os
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec
from gensim.utils import RULE_DEFAULT, RULE_KEEP

from bench import machine
from bench.harness import Bench
from bench.results import Result, Score, median_seconds

ANALOGIES = Path("../shared/data/materials-analogies.txt")
BEFORE = 2014
# gensim takes a minute or so for each.
EPOCHS = int(os.environ.get("EPOCHS", "2"))
THREADS = min(4, machine.CORES)
TEXT = "concat_ws('. ', title, abstract)"


def train(bench: Bench, target: str, more: str = "") -> None:
    bench.execute(
        f"CALL hypgen.train_word2vec('{bench.corpus}', '{target}', {BEFORE}, epochs => {EPOCHS},"
        f" sample => 1e-4, threads => {THREADS}{more})"
    )


def write_tokens(bench: Bench, before: int = BEFORE) -> Path:
    """gensim splits at spaces, which some keys hold."""
    path = bench.scratch / "tokens.txt"
    papers = bench.execute(
        f"SELECT hypgen.tokenize({TEXT}) FROM papers WHERE year < {before} ORDER BY year, id"
    )
    path.write_text("".join(" ".join(t.replace(" ", "~") for t in tokens) + "\n" for (tokens,) in papers))
    return path


def train_gensim(tokens: Path, entities: set[str], epochs: int = EPOCHS) -> Word2Vec:
    return Word2Vec(
        corpus_file=str(tokens),
        sg=1,
        vector_size=200,
        window=8,
        negative=15,
        min_count=5,
        sample=1e-4,
        epochs=epochs,
        workers=THREADS,
        trim_rule=lambda word, *_: RULE_KEEP if word in entities else RULE_DEFAULT,
    )


def operations(model: Word2Vec) -> float:
    """Each word that sampling keeps meets its window and one set of noise words, in three products."""
    kept = float(model.wv.expandos["count"] @ (model.wv.expandos["sample_int"] / 2**32))
    return float(model.epochs * kept * (model.window + 1 + model.negative) * 3 * 2 * model.vector_size)


def copy_in(bench: Bench, model: Word2Vec, entities: set[str]) -> None:
    bench.execute("CREATE TABLE gensim (LIKE word2vec INCLUDING ALL)")
    with bench.connection.cursor().copy("COPY gensim FROM STDIN (FORMAT binary)") as copy:
        copy.set_types(["text", "int4", "bool", "text", "float4[]", "float4[]"])
        for word, row in model.wv.key_to_index.items():
            vectors = model.wv.vectors[row].tolist(), model.syn1neg[row].tolist()
            copy.write_row(("word2vec", BEFORE, word in entities, word.replace("~", " "), *vectors))


def analogy_questions(bench: Bench) -> list[tuple[str, ...]]:
    """Those whose four words have distinct keys in both vocabularies."""
    lines = [line.split() for line in ANALOGIES.read_text().splitlines() if not line.startswith(":")]
    known = bench.execute(
        "SELECT word, key FROM unnest(%s::text[]) word, unnest(hypgen.tokenize(word)) key"
        " WHERE cardinality(hypgen.tokenize(word)) = 1"
        " AND key IN (SELECT term FROM word2vec INTERSECT SELECT term FROM gensim)",
        list({word for line in lines for word in line}),
    )
    keys = {row[0]: row[1] for row in known}
    questions = {tuple(keys[word] for word in line if word in keys) for line in lines}
    return sorted(question for question in questions if len(set(question)) == 4)


def analogy_accuracy(bench: Bench, table: str, questions: list[tuple[str, ...]]) -> float:
    terms, inputs = zip(*bench.execute(f"SELECT term, input FROM {table}"), strict=True)
    rows = {term: row for row, term in enumerate(terms)}
    vectors = np.array(inputs, dtype=np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    right = 0
    for block in np.array_split(np.array([[rows[key] for key in q] for q in questions]), 20):
        nearness = (vectors[block[:, 1]] - vectors[block[:, 0]] + vectors[block[:, 2]]) @ vectors.T
        np.put_along_axis(nearness, block[:, :3], -np.inf, axis=1)
        right += int((nearness.argmax(axis=1) == block[:, 3]).sum())
    return right / len(questions)


def auroc(bench: Bench, table: str) -> float:
    query = (
        "SELECT avg(auroc) FROM hypgen.backtest(%s::regclass, %s, %s, '{embedding}', vectors => %s::regclass)"
    )
    return float(bench.value(query, bench.corpus, bench.properties, [BEFORE], table))


def run(bench: Bench) -> Iterator[Result | Score]:
    tokens = write_tokens(bench)
    query = f"SELECT replace(entity, ' ', '~') FROM hypgen.entities('{bench.corpus}', {BEFORE})"
    entities = {entity for (entity,) in bench.execute(query)}
    models = []
    ours, weighted, theirs = median_seconds(
        lambda: train(bench, "word2vec"),
        lambda: train(bench, "weighted", ", author_weighting => true"),
        lambda: models.append(train_gensim(tokens, entities)),
        rounds=1,
    )
    yield Result(f"`train_word2vec`, {EPOCHS} epochs, the whole CALL", ours, "gensim", theirs, target=8)
    yield machine.arithmetic_floor(ours, operations(models[0]))
    yield Result("with `author_weighting`", weighted, "twice plain training", 2 * ours, target=1)

    copy_in(bench, models[0], entities)
    yield Score("`embedding` AUROC", auroc(bench, "word2vec"), "gensim", auroc(bench, "gensim"), slack=0.01)
    if ANALOGIES.exists() and len(questions := analogy_questions(bench)) >= 100:
        ours, theirs = (analogy_accuracy(bench, table, questions) for table in ("word2vec", "gensim"))
        yield Score(f"top-1 accuracy on {len(questions):,} analogies", ours, "gensim", theirs, slack=0.01)
