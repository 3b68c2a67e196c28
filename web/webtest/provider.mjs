// A real OpenID Connect provider on loopback, with one client. It prints its address, and ends when its input does.
// Whoever types a name is that person, and consents.
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

const server = createServer();
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const issuer = `http://127.0.0.1:${server.address().port}`;

const provider = new Provider(issuer, {
  clients: [{ client_id: "pastime", client_secret: "a/secret+", redirect_uris: process.argv.slice(2) }],
  pkce: { required: () => true },
  claims: { openid: ["sub"], profile: ["preferred_username", "email"] },
  conformIdTokenClaims: false,
  features: { devInteractions: { enabled: false } },
  findAccount: (_, name) => ({ accountId: name, claims: () => ({ sub: name, preferred_username: name, email: `${name}@example.com` }) }),
  async loadExistingGrant({ oidc }) {
    const grant = new oidc.provider.Grant({ clientId: oidc.client.clientId, accountId: oidc.session.accountId });
    grant.addOIDCScope("openid profile");
    await grant.save();
    return grant;
  },
});
const protocol = provider.callback();

server.on("request", async (request, response) => {
  if (!request.url.startsWith("/interaction/")) return protocol(request, response);
  if (request.method === "GET") {
    response.setHeader("Content-Type", "text/html");
    return response.end('<form method="post"><input id="who" name="who"><button>Sign in</button></form>');
  }
  const accountId = new URLSearchParams(await text(request)).get("who");
  await provider.interactionFinished(request, response, accountId ? { login: { accountId } } : { error: "access_denied" });
});

console.log(issuer);
process.stdin.resume().on("end", () => process.exit());
