export default { server: { host: "localhost" }, worker: { format: "es" } };
