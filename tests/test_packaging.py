from configparser import ConfigParser
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_every_subpackage_is_listed_for_the_wheel():
    config = ConfigParser()
    config.read(ROOT / "setup.cfg")
    found = {".".join(path.parent.relative_to(ROOT).parts) for path in ROOT.glob("jrcnorm/**/__init__.py")}
    assert found | {"jrcnorm.rules", "jrcnorm.lexicons"} == set(config["options"]["packages"].split())
