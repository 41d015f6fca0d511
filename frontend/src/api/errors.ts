import type { Schemas } from './models';

type Problem = Pick<Schemas['ProblemDocument'], 'status' | 'detail'> & Partial<Schemas['ProblemDocument']>;

/** The API's refusal. Status 0 means that no answer came. */
export class ApiError extends Error {
  readonly status: number;
  readonly errors: Schemas['Cause'][];

  constructor(problem: Problem) {
    super(problem.detail);
    this.status = problem.status;
    this.errors = problem.errors ?? [];
  }

  /** The same refusal, for a form that shows only the part of an object that is under this prefix. */
  within(prefix: string) {
    const errors = this.errors.map((cause) => ({ ...cause, field: cause.field.replace(prefix, '') }));
    return new ApiError({ status: this.status, detail: this.message, errors });
  }

  /** The same refusal, for a form that has these fields under a prefix. */
  under(prefix: string) {
    const errors = this.errors.map((cause) => ({ ...cause, field: prefix + cause.field }));
    return new ApiError({ status: this.status, detail: this.message, errors });
  }

  /** Whether asking again could give another answer. */
  get passing() {
    return this.status === 0 || this.status >= 500;
  }
}

export const causesOf = (error: Error | null) => (error instanceof ApiError ? error.errors : []);

export const hasStatus = (error: unknown, status: number) => error instanceof ApiError && error.status === status;
