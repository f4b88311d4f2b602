import pytest

from photoapp.places.atlas import Towns, name_place


def test_a_landmark_is_in_its_city_and_the_open_sea_is_nowhere():
    tower, sea, pole = map(name_place, [(48.8584, 2.2945), (30, -40), (-90, 0)])

    assert (tower["city"], tower["country"]) == ("Paris", "France")
    assert sea == pole == {}


@pytest.mark.parametrize(
    ("point", "near", "far"),
    [((70, 20), (70, 20.4), (70.2, 20)), ((-16, 179.99), (-16, -179.99), (-16, 179.9))],
    ids=["in the far north", "across the date line"],
)
def test_the_nearest_town_is_nearest_on_the_globe(point, near, far):
    towns = [{"latitude": lat, "longitude": lon} for lat, lon in (far, near)]

    assert Towns(towns).nearest(point, reach_km=30) == towns[1]
    assert Towns(towns).nearest(point, reach_km=1) == {}
