// Drives a site through a client that is generated from its OpenAPI document. The test puts that beside this file, as api.d.ts.
import createClient from "openapi-fetch";

/**
 * @template T
 * @param {Promise<{data?: T, error?: {detail: string}, response: Response}>} call
 * @returns {Promise<T>}
 */
async function ok(call) {
  const { data, error, response } = await call;
  if (!response.ok) throw new Error(`${response.url}: ${error?.detail}`);
  return /** @type {T} */ (data);
}

/**
 * @param {string} baseUrl
 * @param {string} token
 * @param {Set<string>} used gets each operation that is called
 */
function clientOf(baseUrl, token, used) {
  /** @type {import("openapi-fetch").Client<import("./api.js").paths>} */
  const client = createClient({ baseUrl, headers: { Authorization: `Bearer ${token}` } });
  client.use({ onRequest: ({ request, schemaPath }) => void used.add(`${request.method} ${schemaPath}`) });
  return client;
}

/**
 * @param {{site: string, tokens: string[], picture: string, invitation: string, challenge: number}} scene
 * @returns {Promise<{used: string[], seen: object}>}
 */
export default async function drive({ site, tokens, picture, invitation, challenge }) {
  /** @type {Set<string>} */
  const used = new Set();
  const [mina, jun] = tokens.map((token) => clientOf(site, token, used));
  const at = (/** @type {number} */ id) => ({ params: { path: { id } } });

  const me = await ok(mina.GET("/api/v1/me"));
  const { id } = await ok(mina.POST("/api/v1/hobbies", { body: { name: "달리기", unit: "km", weekdays: ["wed", "sat"] } }));
  await ok(mina.PUT("/api/v1/hobbies/{id}", { ...at(id), body: { audience: "public" } }));
  const club = await ok(mina.POST("/api/v1/clubs", { body: { name: "Runners", joining: "open" } }));
  const day = { path: { id, day: "today" } };
  await ok(mina.PUT("/api/v1/hobbies/{id}/days/{day}", { params: day, body: { note: "Along the river", amount: 5.2, clubs: [club.id] } }));
  for (let i = 0; i < 2; i++) {
    await ok(mina.POST("/api/v1/hobbies/{id}/days/{day}/additions", { params: { ...day, header: { "Idempotency-Key": "lap" } }, body: { amount: 0.1 } }));
  }
  const form = new FormData();
  form.append("photos", await (await fetch(picture)).blob(), "river.jpg");
  await ok(mina.POST("/api/v1/hobbies/{id}/days/{day}/photos", { params: day, body: { photos: [] }, bodySerializer: () => form }));
  await ok(mina.PUT("/api/v1/hobbies/{id}/timer", at(id)));
  const timer = await ok(mina.GET("/api/v1/hobbies/{id}/timer", at(id)));
  await ok(mina.DELETE("/api/v1/hobbies/{id}/timer", { params: { path: { id }, query: { minutes: 31 } } }));
  const record = await ok(mina.GET("/api/v1/hobbies/{id}/days/{day}", { params: day }));

  await ok(jun.POST("/api/v1/clubs/{id}/members", at(club.id)));
  await ok(jun.PUT("/api/v1/records/{id}/reaction", { ...at(record.id), body: { kind: "fire" } }));
  const comment = await ok(jun.POST("/api/v1/records/{id}/comments", { ...at(record.id), body: { body: "Fast" } }));
  await ok(jun.PUT("/api/v1/comments/{id}", { ...at(comment.id), body: { body: "So fast!" } }));
  await ok(mina.POST("/api/v1/records/{id}/comments", { ...at(record.id), body: { body: "Thanks", parent: comment.id } }));
  const joined = await ok(jun.PUT("/api/v1/join/{token}", { params: { path: { token: invitation } } }));
  const today = await ok(mina.GET("/api/v1/today"));
  const seen = {
    me: me.username,
    badge: `${today.done}/${today.total}`,
    timing: timer.running,
    record: [record.note, record.amount, record.minutes],
    hobbies: (await ok(mina.GET("/api/v1/hobbies"))).items.map((h) => h.name),
    weekdays: (await ok(jun.GET("/api/v1/hobbies/{id}", at(id)))).weekdays,
    diary: (await ok(jun.GET("/api/v1/hobbies/{id}/days", at(id)))).items.map((r) => r.date),
    total: (await ok(jun.GET("/api/v1/hobbies/{id}/stats", { params: { path: { id }, query: { by: "month" } } }))).all.amount,
    photo: (await ok(jun.GET("/api/v1/photos/{id}", { ...at(record.photos[0].id), parseAs: "blob" }))).type,
    feed: (await ok(jun.GET("/api/v1/feed", { params: { query: { sort: "new" } } }))).items.map((r) => r.author.username),
    cheer: (await ok(jun.GET("/api/v1/records/{id}", at(record.id)))).reaction,
    cheers: (await ok(mina.GET("/api/v1/records/{id}/reactions", at(record.id)))).items.map((r) => `${r.username} ${r.kind}`),
    comments: (await ok(mina.GET("/api/v1/records/{id}/comments", at(record.id)))).items.map((c) => `${c.author.username}: ${c.body}`),
    clubs: (await ok(jun.GET("/api/v1/clubs"))).items.map((c) => c.name),
    members: (await ok(jun.GET("/api/v1/clubs/{id}/members", at(club.id)))).items.map((m) => m.username),
    shared: (await ok(jun.GET("/api/v1/clubs/{id}/feed", at(club.id)))).items.map((r) => r.note),
    challenges: (await ok(jun.GET("/api/v1/clubs/{id}/challenges", at(joined.id)))).items.map((c) => c.name),
    prompt: (await ok(jun.GET("/api/v1/challenges/{id}", at(challenge)))).prompt,
    refused: (await mina.PUT("/api/v1/hobbies/{id}/days/{day}", { params: day, body: { minutes: -1 } })).error?.field,
  };

  await ok(jun.DELETE("/api/v1/records/{id}/reaction", at(record.id)));
  await ok(jun.DELETE("/api/v1/comments/{id}", at(comment.id)));
  await ok(jun.DELETE("/api/v1/clubs/{id}/members/{username}", { params: { path: { id: club.id, username: "jun" } } }));
  const { member } = await ok(jun.GET("/api/v1/clubs/{id}", at(club.id)));
  await ok(mina.DELETE("/api/v1/records/{id}", at(record.id)));
  await ok(mina.DELETE("/api/v1/hobbies/{id}/days/{day}", { params: day }));
  await ok(mina.DELETE("/api/v1/hobbies/{id}", at(id)));
  return { used: [...used], seen: { ...seen, member } };
}
