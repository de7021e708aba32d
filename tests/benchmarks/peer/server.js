// boardgame.io on PostgreSQL, with the cheapest game there can be: one player adds one to a number.
const { Server } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

const [url, port] = process.argv.slice(2);

const game = {
  name: "count",
  disableUndo: true,
  setup: () => ({ count: 0 }),
  moves: { add: ({ G }) => void G.count++ },
};

// boardgame.io broadcasts a move before saving it, and then says nothing. This tells when it is saved.
class Store extends PostgresStore {
  async setState(match, state, log) {
    await super.setState(match, state, log);
    server.app._io.of(game.name).to(match).emit("stored", state.G.count);
  }
}

const server = Server({ games: [game], db: new Store(url, { logging: false }), origins: [false] });

// `run` takes no address, and would listen on all of them.
const listen = server.app.listen.bind(server.app);
server.app.listen = (number, done) => listen(number, "127.0.0.1", done);
server.run(Number(port), () => console.log("The peer is serving."));
