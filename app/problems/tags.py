"""The tags that the pages translate."""

from app.core.translation import N_, catalogue

# Any other tag is shown as its author wrote it.
KNOWN_TAGS = (
    N_("arrays"),
    N_("attention"),
    N_("backpropagation"),
    N_("basics"),
    N_("binary search"),
    N_("caching"),
    N_("classification"),
    N_("clustering"),
    N_("convolution"),
    N_("decision trees"),
    N_("decoding"),
    N_("deep learning"),
    N_("detection"),
    N_("dynamic programming"),
    N_("embedding"),
    N_("fine-tuning"),
    N_("geometry"),
    N_("graphs"),
    N_("greedy"),
    N_("heaps"),
    N_("language models"),
    N_("linear algebra"),
    N_("losses"),
    N_("machine learning"),
    N_("math"),
    N_("matrices"),
    N_("metrics"),
    N_("mixture of experts"),
    N_("monotonic queues"),
    N_("normalisation"),
    N_("optimisers"),
    N_("parallelism"),
    N_("preprocessing"),
    N_("probability"),
    N_("pruning"),
    N_("quantisation"),
    N_("recurrent networks"),
    N_("recursion"),
    N_("regression"),
    N_("reinforcement learning"),
    N_("retrieval"),
    N_("scheduling"),
    N_("simulation"),
    N_("sorting"),
    N_("strings"),
    N_("tokenisation"),
    N_("trees"),
    N_("tries"),
)


def tag_label(tag: str, locale: str) -> str:
    return catalogue(locale).gettext(tag) if tag in KNOWN_TAGS else tag
