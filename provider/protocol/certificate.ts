// The throwaway certificate with which one launch of the provider meets the engine.
import "reflect-metadata";
import { SubjectAlternativeNameExtension, X509CertificateGenerator } from "@peculiar/x509";
import { KeyObject, webcrypto } from "node:crypto";

const ALGORITHM = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const MINUTE = 60_000;

export async function newCertificate(): Promise<{ key: Buffer; pem: Buffer; der: Buffer }> {
  const keys = await webcrypto.subtle.generateKey(ALGORITHM, true, ["sign", "verify"]);
  const certificate = await X509CertificateGenerator.createSelfSigned({
    name: "CN=localhost",
    notBefore: new Date(Date.now() - MINUTE),
    notAfter: new Date(Date.now() + 7 * 24 * 60 * MINUTE),
    signingAlgorithm: ALGORITHM,
    keys,
    extensions: [new SubjectAlternativeNameExtension([{ type: "dns", value: "localhost" }])],
  });
  return {
    key: Buffer.from(KeyObject.from(keys.privateKey).export({ type: "pkcs8", format: "pem" })),
    pem: Buffer.from(certificate.toString("pem")),
    der: Buffer.from(certificate.rawData),
  };
}
