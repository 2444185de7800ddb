import createClient from "openapi-fetch";
import type { components, paths } from "./schema";

export type Schemas = components["schemas"];

type Method = "get" | "post" | "put" | "patch" | "delete";
export type Path<M extends Method> = {
  [P in keyof paths]: paths[P] extends Record<M, object> ? P : never;
}[keyof paths];
type Json<T> = T extends { content: { "application/json": infer Body } } ? Body : undefined;

export type Input<M extends Method, P extends keyof paths> = paths[P][M] extends {
  parameters: infer Parameters;
  requestBody?: infer Request;
}
  ? Omit<Parameters, "header" | "cookie"> & { body?: Json<Request> }
  : never;
export type Output<M extends Method, P extends keyof paths> = paths[P][M] extends {
  responses: infer Responses;
}
  ? Json<Responses[keyof Responses]>
  : never;

export class ApiError extends Error {
  /** 0 when the server was not reached. */
  readonly status: number;
  readonly fields: Record<string, string>;

  constructor(status: number, body?: unknown) {
    const { detail, fields } = (body ?? {}) as { detail?: string; fields?: Record<string, string> };
    super(
      detail ??
        (status
          ? `The server answered with error ${status}. Try again in a moment.`
          : "The server cannot be reached. Check your connection and try again."),
    );
    this.status = status;
    this.fields = fields ?? {};
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 502;
  }
}

export function csrfHeader() {
  return { "X-CSRFToken": /(?:^|; )csrftoken=([^;]*)/.exec(document.cookie)?.[1] ?? "" };
}

// `call` carries the types, which costs the compiler far less than the client's own generics.
const request = createClient().request as unknown as (
  method: Method,
  path: string,
  options: object,
) => Promise<{ data?: unknown; error?: unknown; response: Response }>;

/** Gives the answer's body, or throws an ApiError. */
export async function call<M extends Method, P extends Path<M>>(
  method: M,
  path: P,
  input: Input<M, P>,
  options: Pick<RequestInit, "signal" | "keepalive"> = {},
): Promise<Output<M, P>> {
  const { body, ...params } = input as { body?: unknown };
  const { data, error, response } = await request(method, path, {
    ...options,
    params,
    body,
    headers: csrfHeader(),
  }).catch(() => {
    throw new ApiError(0);
  });
  if (!response.ok) throw new ApiError(response.status, error);
  return data as Output<M, P>;
}
