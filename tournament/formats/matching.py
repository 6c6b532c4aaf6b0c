from collections.abc import Iterator, Mapping
from heapq import heappop, heappush

Pair = tuple[int, int]


def best_pairs(weights: Mapping[Pair, int]) -> list[Pair]:
    """As many disjoint pairs as there can be, and of those the heaviest. Each has its lower number first."""
    # Imported here because it brings NumPy, which most requests have no use for.
    import rustworkx

    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(a, b, weight) for (a, b), weight in weights.items()])
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in pairs)


def cheapest_pairs(costs: Mapping[Pair, int]) -> list[Pair]:
    dearest = max(costs.values(), default=0)
    return best_pairs({pair: dearest + 1 - cost for pair, cost in costs.items()})


def cheapest_first(costs: Mapping[Pair, int], count: int) -> Iterator[list[Pair]]:
    """Every way to choose `count` pairs, which must seat everybody, by rising cost (Murty's method)."""
    queue: list[tuple[int, list[Pair], list[Pair], list[Pair]]] = []

    def offer(kept: list[Pair], barred: list[Pair]) -> None:
        seated = {each for pair in kept for each in pair}
        rest = cheapest_pairs({pair: costs[pair] for pair in costs if seated.isdisjoint(pair) and pair not in barred})
        if len(kept) + len(rest) == count:
            heappush(queue, (sum(costs[pair] for pair in kept + rest), kept, rest, barred))

    offer([], [])
    while queue:
        _cost, kept, rest, barred = heappop(queue)
        yield sorted(kept + rest)
        for index, pair in enumerate(rest):
            offer(kept + rest[:index], [*barred, pair])
