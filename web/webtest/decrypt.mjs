// Opens a push as a browser would, with a library that shares no code with the site's: node decrypt.mjs PRIVATE_KEY AUTH < BODY
import { createECDH } from "node:crypto";
import { buffer } from "node:stream/consumers";
import ece from "http_ece";

const [secret, authSecret] = process.argv.slice(2), privateKey = createECDH("prime256v1");
privateKey.setPrivateKey(secret, "base64url");
process.stdout.write(ece.decrypt(await buffer(process.stdin), { version: "aes128gcm", privateKey, authSecret }));
