"""The editor's scripts, which come from a package that is not made by Ace's authors."""

import hashlib

from app.web.assets import ACE_FOLDER

# From Ace's own release: `npm pack ace-builds@1.5.0`, then `sha256sum` in its package/src-min/.
RELEASED = {
    "ace.js": "38b30483c2d72c970918e7e6adde5796fe8905b2b25d674d7f1224579c6a8d38",
    "ext-searchbox.js": "3aecc55ce1261e68a27458e745b2d889d30dfd55cccabdba8f437bb04470891b",
    "mode-c_cpp.js": "c0209462c61c8f6e2e8d27f69dc619c8c0b2572c8a0ffff508511d908fb849b0",
    "mode-golang.js": "b1e8a7cb21dad988003add605765bb78177c5236ec38c72c44888d3cadf51d96",
    "mode-java.js": "bff76581cdd03ff0d4cd7d73e89c4198b5fc6687acdf52595e22e32cd8abd665",
    "mode-javascript.js": "d6a1a9f5704efbcd86d68e30cb41c785245c404830c2cf8b73bf6d7bae277aa2",
    "mode-python.js": "4754f8024eb88957fb262ff4fa91e7d4a8ee92e3962cae5d9bf3f00ed3edf451",
    "mode-rust.js": "dcb4e12c66c9e1cffb39e20257a8b836f82dcb142ffbbfa1be3f4df9c12ed2dd",
    "mode-text.js": "5c12a10384c6e40c6975768d4c895b110ed073faf8da38ce386c37a7939ef162",
}


def test_all_that_is_served_of_ace_is_as_its_authors_released_it(web):
    names = [path.relative_to(ACE_FOLDER).as_posix() for path in ACE_FOLDER.rglob("*") if path.is_file()]
    responses = {name: web.get(f"/static/ace/{name}", headers={"Accept": "*/*"}) for name in names}
    served = {
        name: hashlib.sha256(response.content).hexdigest()
        for name, response in responses.items()
        if response.status_code != 404
    }
    assert served == RELEASED
