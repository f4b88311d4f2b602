"""The published clustering procedures of three photo libraries, run on our faces and vectors.

Immich and LibrePhotos ship other recognition models, and chose their thresholds for those.
"""

import numpy as np
from hdbscan import HDBSCAN
from sklearn.cluster import DBSCAN

from clustering.calibration import normalise
from clustering.odds import pool
from clustering.types import NOBODY, Floats, Ints


def immich(vectors: Floats) -> Ints:
    """Each face joins its nearest assigned neighbour's person; three faces found a new one."""
    groups = np.full(len(vectors), NOBODY)
    queue = [(face, False) for face in range(len(vectors))]
    for face, deferred in queue:
        distances = 1 - vectors @ vectors[face]
        near = np.flatnonzero(distances <= 0.5)
        assigned = near[groups[near] != NOBODY]
        if len(near) < 2:
            continue
        if len(near) < 3 and not deferred:
            queue.append((face, True))
        elif len(assigned):
            groups[face] = groups[assigned[distances[assigned].argmin()]]
        elif len(near) >= 3:
            groups[face] = groups.max() + 1
    return groups


def photoprism(vectors: Floats) -> Ints:
    """Two passes of DBSCAN. After each, loose faces join a centre that is near enough."""
    groups = np.full(len(vectors), NOBODY)
    for core in (5, 4):
        loose = np.flatnonzero(groups == NOBODY)
        if not len(loose):
            break
        found = DBSCAN(eps=0.72, min_samples=core).fit_predict(vectors[loose])
        groups[loose] = np.where(found == NOBODY, NOBODY, found + groups.max() + 1)
        names, centres, _ = pool(vectors, groups)
        if len(names):
            distances = np.sqrt((2 - 2 * vectors @ normalise(centres).T).clip(0))
            radii = [np.quantile(distances[groups == name, name], 0.95) for name in names]
            nearest = distances.argmin(axis=1)
            near = distances.min(axis=1) <= np.minimum(radii, 0.7)[nearest] + 0.25
            groups = np.where((groups == NOBODY) & near, nearest, groups)
    return groups


def librephotos(vectors: Floats) -> Ints:
    """HDBSCAN, with a smallest group that doubles with each tenfold of faces."""
    smallest = 2 << sum(len(vectors) > size for size in (1000, 10_000, 100_000))
    return HDBSCAN(
        min_cluster_size=smallest, min_samples=1, cluster_selection_epsilon=0.95, core_dist_n_jobs=1
    ).fit_predict(vectors)


PEERS = {"Immich": immich, "PhotoPrism": photoprism, "LibrePhotos": librephotos}
