import https from "node:https";

const agent = new https.Agent({ keepAlive: false, rejectUnauthorized: true, minVersion: "TLSv1.2" });

export function graphql(query, variables) {
  return new Promise((resolve, reject) => {
    const headers = { authorization: `bearer ${process.env.FORGELINE_TOKEN}`, "content-type": "application/json" };
    const request = https.request("https://api.forgeline.example/graphql", { method: "POST", headers, agent, timeout: 10000 });
    request.on("timeout", () => request.destroy(new Error("Forgeline timed out")));
    request.on("error", reject);
    request.on("response", async (response) => {
      try {
        const { data, errors } = JSON.parse(Buffer.concat(await response.toArray()));
        if (errors?.length) throw new Error(errors[0].message);
        if (!data) throw new Error("GraphQL response has no data");
        resolve(data);
      } catch (error) {
        reject(error);
      }
    });
    request.end(JSON.stringify({ query, variables }));
  });
}
