from ipaddress import ip_network

import pytest

from dealsift.settings import Settings, SettingsError


def test_an_empty_variable_counts_as_not_set():
    assert Settings.from_env({"DEALSIFT_MAX_PAGE_BYTES": " ", "DEALSIFT_CLASSIFIER_URL": ""}) == Settings()


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("max_page_bytes", " 1000\r", 1000),
        ("max_redirects", "0", 0),
        ("fetch_timeout", "2.5", 2.5),
        ("allow_networks", "10.1.2.3/8, ::1", (ip_network("10.0.0.0/8"), ip_network("::1/128"))),
        ("classifier_url", "http://classifier:8001/", "http://classifier:8001"),
    ],
)
def test_values_are_read(name, text, value):
    assert getattr(Settings.from_env({f"DEALSIFT_{name.upper()}": text}), name) == value


@pytest.mark.parametrize(
    ("variable", "text"),
    [
        ("DEALSIFT_MAX_PAGE_BYTES", "lots"),
        ("DEALSIFT_MAX_PAGE_BYTES", "0"),
        ("DEALSIFT_FETCH_TIMEOUT", "nan"),
        ("DEALSIFT_SERVICE_TIMEOUT", "1e300"),
        ("DEALSIFT_ALLOW_NETWORKS", "localhost"),
        ("DEALSIFT_SEGMENTER_URL", "segmenter:8002"),
    ],
)
def test_a_bad_value_names_its_variable(variable, text):
    with pytest.raises(SettingsError, match=f"{variable} must be .*{text}"):
        Settings.from_env({variable: text})


def test_secrets_stay_out_of_logs():
    assert "hunter2" not in repr(Settings(service_token="hunter2", database_url="postgresql://me:hunter2@db/deals"))
    with pytest.raises(SettingsError, match="DEALSIFT_SERVICE_TOKEN") as raised:
        Settings.from_env({"DEALSIFT_SERVICE_TOKEN": "“hunter2”"})
    assert "hunter2" not in str(raised.value)
