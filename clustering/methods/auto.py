"""The default method: the papers' stages on face vectors, none quadratic in the library."""

import numpy as np

from clustering import outliers, recut, undecided
from clustering.agglomerative import agglomerate
from clustering.calibration import normalise
from clustering.lives import SURE_ENOUGH, Lives
from clustering.neighbours import nearest
from clustering.odds import CLEAR, Odds, doubt, pool
from clustering.partition import Partition
from clustering.pooled import NEIGHBOURS, PooledLinkage
from clustering.run import Run
from clustering.types import NOBODY, POOR_QUALITY, Floats, Ints, Mask

NEAREST_GROUPS = 3
OUTLIER_POWER = 0.25
"""δ in eq. 10 is the number of faces to this power: with more faces, impostors get better."""


def group(run: Run) -> Ints:
    points = run.calibration.embed(run.faces.vectors)
    partition = run.partition()
    units = partition.labels()
    linkage = first_linkage(run, points, partition)
    _merge(run, points, linkage, partition)
    pieces = linkage.pieces()

    labels = recut.reunite(run, linkage, partition)
    labels = recut.split(run, points, labels, units, linkage.odds)
    if not np.array_equal(labels, partition.labels()):
        partition = run.partition()
        partition.follow(labels)
        pieces = _within(pieces, partition.labels())
    everyone = np.ones(len(points), bool)
    _assign(run, points, pieces, partition, linkage.odds, everyone)
    _join_lives(run, points, partition, everyone)
    if run.people:
        _reduce(run, points, partition, run.people)
    return partition.labels()


def extend(run: Run, groups: Ints, new: Ints) -> Ints:
    """Run the merging stages on the new faces, the loose faces near them and the whole groups."""
    points = run.calibration.embed(run.faces.vectors)
    partition = Partition(len(points), run.constraints, settled=groups)
    fresh = np.isin(np.arange(len(points)), new) & (groups == NOBODY)
    usable, placed = _usable(run), (groups != NOBODY) & _recognisable(run)
    asking = np.flatnonzero(fresh & usable)
    pairs, _ = _neighbours(run, points, asking, np.flatnonzero(usable | placed))

    pieces = np.full(len(points), NOBODY)
    pieces[asking], pieces[pairs[:, 1]] = asking, pairs[:, 1]
    names, first = np.unique(groups, return_index=True)
    pieces = np.where(placed, first[np.searchsorted(names, groups)], pieces)
    linkage = _linkage(run, points, pieces, pairs, partition)
    _merge(run, points, linkage, partition)
    _assign(run, points, linkage.pieces(), partition, linkage.odds, fresh)
    _join_lives(run, points, partition, fresh)
    return partition.labels()


def first_linkage(run: Run, points: Floats, partition: Partition) -> PooledLinkage:
    """Find each face's neighbours and set the outliers aside."""
    rows = np.flatnonzero(_usable(run))
    pairs, cosines = _neighbours(run, points, rows, rows)
    alone = outliers.select(run.calibration.pair_odds(cosines), OUTLIER_POWER * np.log(len(points)))
    rows = rows[~alone | _named(run)[rows]]
    pieces = np.full(len(points), NOBODY)
    pieces[rows] = rows
    return _linkage(run, points, pieces, pairs, partition)


def _merge(run: Run, points: Floats, linkage: PooledLinkage, partition: Partition) -> None:
    agglomerate(linkage, partition, CLEAR, run.progress)
    linkage.adapt()
    if run.calibration.evidence_weights.any():
        pairs, _, terms = undecided.gather(run, points, linkage, partition)
        linkage.add_evidence(pairs, terms @ run.calibration.evidence_weights)
    agglomerate(linkage, partition, 0, run.progress)


def _assign(
    run: Run, points: Floats, pieces: Ints, partition: Partition, odds: Odds, free: Mask
) -> None:
    """Eq. 14 with the mean of the log ratios, which one lookalike cannot sway, and a floor."""
    heads, means, sizes = pool(points, pieces)
    real = (sizes > 1) | _named(run)[heads]
    labels = partition.labels()
    loose = np.flatnonzero(free & _recognisable(run) & ~np.isin(labels, labels[heads[real]]))
    heads, means, sizes = heads[real], means[real], sizes[real]
    count = min(NEAREST_GROUPS, len(heads))
    if not count or not len(loose):
        return
    found = nearest(points[loose], normalise(means.copy()), count, run.progress)[1]
    scores = np.empty(found.shape, np.float32)
    for place, column in enumerate(found.T):
        pair_sizes = np.column_stack([np.ones_like(column), sizes[column]])
        scores[:, place] = odds.between(points[loose], means[column], pair_sizes, partition.count)
    scores -= doubt(run.faces.quality)[loose, None]
    outliers.assign(partition, loose, heads[found], scores, 0)


def _join_lives(run: Run, points: Floats, partition: Partition, free: Mask) -> None:
    if len(run.calibration.life_weights):
        agglomerate(Lives(run, points, partition, free), partition, SURE_ENOUGH, run.progress)


def _reduce(run: Run, points: Floats, partition: Partition, people: int) -> None:
    """Merge the likeliest groups until there are at most `people`. Loose faces stay loose."""
    labels = partition.labels()
    grouped = (np.bincount(labels)[labels] > 1) | _named(run)
    pieces = np.where(grouped, labels, NOBODY)
    no_pairs = np.empty((0, 2), np.int64)
    linkage = _linkage(run, points, pieces, no_pairs, partition)
    until = people + int((~grouped).sum())
    for floor in (*range(0, -30, -1), -np.inf):
        agglomerate(linkage, partition, floor, run.progress, until=until)


def _neighbours(run: Run, points: Floats, asking: Ints, among: Ints) -> tuple[Ints, Floats]:
    """Pairs of a face and a neighbour, and for each face asking a row of their cosines."""
    pool = points[among]
    queries = pool if asking is among else points[asking]
    cosines, found = nearest(queries, pool, NEIGHBOURS + 1, run.progress)
    others = np.append(among, NOBODY)[found]
    real = (others != NOBODY) & (others != asking[:, None])
    pairs = np.column_stack([asking[real.nonzero()[0]], others[real]])
    return pairs, np.where(real, cosines, -1)


def _within(pieces: Ints, labels: Ints) -> Ints:
    """Divide pieces so that none reaches across two labels."""
    keys = pieces * len(labels) + labels
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    return np.where(pieces == NOBODY, NOBODY, first[inverse])


def _usable(run: Run) -> Mask:
    return np.asarray(run.faces.quality) >= POOR_QUALITY


def _recognisable(run: Run) -> Mask:
    return np.asarray(run.faces.quality) > 0


def _named(run: Run) -> Mask:
    named = np.zeros(len(run.faces), bool)
    named[[face for faces in run.constraints.same for face in faces]] = True
    return named


def _linkage(
    run: Run, points: Floats, pieces: Ints, pairs: Ints, partition: Partition
) -> PooledLinkage:
    odds = Odds(run.calibration.link_weights)
    return PooledLinkage(points, run.faces.quality, pieces, pairs, partition, odds, run.progress)
