"""A self-signed certificate for localhost."""

from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


def certificate(folder, passphrase=None):
    """Writes cert.pem and key.pem, and returns their paths."""
    key, name, now = ec.generate_private_key(ec.SECP256R1()), "CN=localhost", datetime.now(UTC)
    cert = x509.CertificateBuilder(
        issuer_name=x509.Name.from_rfc4514_string(name),
        subject_name=x509.Name.from_rfc4514_string(name),
        public_key=key.public_key(),
        serial_number=1,
        not_valid_before=now,
        not_valid_after=now + timedelta(days=1),
    ).sign(key, hashes.SHA256())
    lock = serialization.BestAvailableEncryption(passphrase) if passphrase else serialization.NoEncryption()
    pem = serialization.Encoding.PEM
    folder.mkdir(exist_ok=True)
    (folder / "cert.pem").write_bytes(cert.public_bytes(pem))
    (folder / "key.pem").write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, lock))
    return folder / "cert.pem", folder / "key.pem"
