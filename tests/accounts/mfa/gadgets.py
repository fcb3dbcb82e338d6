"""What a member holds: a device with a passkey, and an authenticator app."""

import base64
import hashlib
import json
import re
import secrets
import time

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from fido2.cose import ES256
from fido2.utils import websafe_encode
from fido2.webauthn import (
    AttestationObject,
    AttestedCredentialData,
    AuthenticatorData,
    CollectedClientData,
)

SECOND_STEP = "/accounts/login/second-step/"
PRESENT, VERIFIED, ATTESTED = 0x01, 0x04, 0x40


def options_on(page):
    return json.loads(re.search(r'json">(\{"publicKey.*?)</script>', page.text)[1])["publicKey"]


class Passkey:
    origin, flags = "https://testserver", PRESENT | VERIFIED

    def __init__(self, person):
        """Adds itself to the account of somebody who has just signed in."""
        self.key, self.id = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        options = options_on(person.get("/accounts/security/passkeys/add/"))
        self.handle, self.site = options["user"]["id"], hashlib.sha256(options["rp"]["id"].encode())
        public = ES256.from_cryptography_key(self.key.public_key())
        about = AttestedCredentialData.create(bytes(16), self.id, public)
        data = AuthenticatorData.create(self.site.digest(), self.flags | ATTESTED, 0, about)
        form = self._form(
            clientDataJSON=CollectedClientData.create(
                "webauthn.create", options["challenge"], self.origin
            ),
            attestationObject=AttestationObject.create("none", data, {}),
        )
        self.added = person.post("/accounts/security/passkeys/add/", form)

    def answer(self, options):
        client = CollectedClientData.create("webauthn.get", options["challenge"], self.origin)
        data = AuthenticatorData.create(self.site.digest(), self.flags, 0)
        signature = self.key.sign(data + client.hash, ec.ECDSA(hashes.SHA256()))
        return self._form(clientDataJSON=client, authenticatorData=data, signature=signature)

    def sign_in(self, person, **fields):
        asked = person.get("/accounts/login/passkey/", headers={"Accept": "application/json"})
        form = self.answer(asked.json()["request_options"]["publicKey"])
        return person.post("/accounts/login/passkey/", form | fields, follow=True)

    def use_at(self, person, path):
        return person.post(path, self.answer(options_on(person.get(path))), follow=True)

    def _form(self, **parts):
        response = {name: websafe_encode(part) for name, part in parts.items()}
        name = websafe_encode(self.id)
        credential = {"id": name, "rawId": name, "type": "public-key"}
        credential["response"] = response | {"userHandle": self.handle}
        return {"credential": json.dumps(credential)}


def key_on(page):
    return re.search(r'class="secret"[^>]*>([^<]+)', page.text)[1]


def code_for(key, at):
    secret = base64.b32decode(key.replace(" ", ""))
    return TOTP(secret, 6, hashes.SHA1(), 30).generate(at).decode()


class App:
    def __init__(self, person):
        """Adds itself to the account of somebody who has just signed in."""
        self.key = key_on(person.get("/accounts/security/app/"))
        self.first_code = code_for(self.key, time.time() - 30)
        shown = person.post("/accounts/security/app/", {"code": self.first_code}, follow=True)
        self.recovery_codes = recovery_codes_on(shown)

    def code(self):
        return code_for(self.key, time.time())


def recovery_codes_on(page):
    return re.findall(r"<li>(\d{4} \d{4})</li>", page.text)
