"""Skip-gram against gensim, on the same tokens with the same parameters and threads."""

from collections.abc import Iterator
from pathlib import Path

from gensim.models import Word2Vec
from gensim.utils import RULE_DEFAULT, RULE_KEEP

from bench.harness import CORES, Bench
from bench.results import Result, median_seconds

BEFORE = 2014
THREADS = min(4, CORES)
TEXT = "concat_ws('. ', title, abstract)"


def write_tokens(bench: Bench, before: int = BEFORE) -> Path:
    """gensim splits at spaces, which some keys hold."""
    path = bench.scratch / "tokens.txt"
    papers = bench.execute(
        f"SELECT hypgen.tokenize({TEXT}) FROM papers WHERE year < {before} ORDER BY year, id"
    )
    path.write_text("".join(" ".join(t.replace(" ", "~") for t in tokens) + "\n" for (tokens,) in papers))
    return path


def train_gensim(tokens: Path, entities: set[str]) -> Word2Vec:
    return Word2Vec(
        corpus_file=str(tokens),
        sg=1,
        vector_size=200,
        window=8,
        negative=15,
        min_count=5,
        sample=1e-4,
        epochs=1,
        workers=THREADS,
        trim_rule=lambda word, *_: RULE_KEEP if word in entities else RULE_DEFAULT,
    )


def copy_in(bench: Bench, model: Word2Vec, entities: set[str]) -> None:
    bench.execute("CREATE TABLE gensim (LIKE word2vec INCLUDING ALL)")
    with bench.connection.cursor().copy("COPY gensim FROM STDIN (FORMAT binary)") as copy:
        copy.set_types(["text", "int4", "bool", "text", "float4[]", "float4[]"])
        for word, row in model.wv.key_to_index.items():
            vectors = model.wv.vectors[row].tolist(), model.syn1neg[row].tolist()
            copy.write_row(("word2vec", BEFORE, word in entities, word.replace("~", " "), *vectors))


def auroc(bench: Bench, table: str) -> float:
    query = (
        "SELECT avg(auroc) FROM hypgen.backtest(%s::regclass, %s, %s, '{embedding}', vectors => %s::regclass)"
    )
    return float(bench.value(query, bench.corpus, bench.properties, [BEFORE], table))


def run(bench: Bench) -> Iterator[Result]:
    tokens = write_tokens(bench)
    query = f"SELECT replace(entity, ' ', '~') FROM hypgen.entities('{bench.corpus}', {BEFORE})"
    entities = {entity for (entity,) in bench.execute(query)}
    models = []
    ours, theirs = median_seconds(
        bench.job(
            f"CALL hypgen.train_word2vec('{bench.corpus}', 'word2vec', {BEFORE}, epochs => 1, sample => 1e-4,"
            f" threads => {THREADS})"
        ),
        lambda: models.append(train_gensim(tokens, entities)),
        rounds=1,
    )
    copy_in(bench, models[0], entities)
    what = f"`train_word2vec`, one epoch (AUROC {auroc(bench, 'word2vec'):.3f})"
    yield Result(what, ours, f"gensim (AUROC {auroc(bench, 'gensim'):.3f})", theirs)
