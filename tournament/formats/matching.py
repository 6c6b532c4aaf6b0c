from collections.abc import Mapping


def best_pairs(weights: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    """As many disjoint pairs as there can be, and of those the heaviest. Each has its lower number first."""
    # Imported here because it brings NumPy, which most requests have no use for.
    import rustworkx

    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(a, b, weight) for (a, b), weight in weights.items()])
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in pairs)
