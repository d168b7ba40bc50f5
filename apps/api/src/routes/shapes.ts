// The route that lists a collection's groups of look-alike puzzles.
import { MAX_LISTED_MEMBERS, PageQuery, type ShapeGroup, ShapePage } from "@solveyard/contracts";
import { getCollection, IntKey, listShapeMembers, readCursor, toPage } from "@solveyard/store";
import { shapeGroupsOf } from "../collections/shape-groups.ts";
import { ById, type Route, route } from "../http/route.ts";

function membersFrom(first: number, next: Int32Array): { count: number; listed: number[] } {
  const listed: number[] = [];
  let count = 0;
  for (let position = first; position > 0; position = next[position]) {
    if (++count <= MAX_LISTED_MEMBERS) listed.push(position);
  }
  return { count, listed };
}

export const SHAPE_ROUTES: Route[] = [
  route({
    method: "get",
    path: "/collections/:id/shapes",
    summary: "List the groups of puzzles that are rotations or reflections of one another",
    params: ById,
    query: PageQuery,
    reply: ShapePage,
    async handle({ params, query, services }) {
      const after = readCursor(query.cursor, IntKey) ?? 0;
      const collection = await getCollection(services.database, params.id);
      const { groups, next } = await shapeGroupsOf(services, collection);
      const start = groups.findLastIndex(({ first }) => first <= after) + 1;
      const page = toPage(
        groups.slice(start, start + query.limit + 1),
        query.limit,
        ({ first }) => first,
        ({ shape, first }) => ({ shape, ...membersFrom(first, next) }),
      );
      const members = await listShapeMembers(
        services.database,
        collection,
        page.items.flatMap(({ listed }) => listed),
      );
      const memberAt = new Map(members.map((member) => [member.position, member]));
      const items = page.items.map(({ shape, count, listed }): ShapeGroup => {
        return { shape, count, puzzles: listed.flatMap((position) => memberAt.get(position) ?? []) };
      });
      return { ...page, items, total: groups.length };
    },
  }),
];
