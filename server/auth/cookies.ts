import { parse, serialize } from 'hono/utils/cookie';

/** A cookie that no script can read, and that a browser keeps from other sites' frames, forms and scripts. */
export class Cookie {
  private readonly name: string;
  private readonly path: string;
  private readonly isSecure: boolean;

  constructor(name: 'session' | 'sign_in', publicUrl: string) {
    const { protocol, pathname } = new URL(publicUrl);
    this.path = pathname;
    this.isSecure = protocol === 'https:';
    // The prefix keeps a neighbouring host from setting the cookie. Browsers allow it only for a whole https host.
    const prefix = this.isSecure && pathname === '/' ? '__Host-' : '';
    this.name = `${prefix}playblast_${name}`;
  }

  read({ headers }: Request): string | undefined {
    return parse(headers.get('cookie') ?? '', this.name)[this.name] || undefined;
  }

  /** The value of a `Set-Cookie` header. A life of zero removes the cookie. */
  header(value: string, lifeMs: number): string {
    const maxAge = Math.floor(lifeMs / 1000);
    return serialize(this.name, value, {
      path: this.path,
      secure: this.isSecure,
      httpOnly: true,
      sameSite: 'Lax',
      maxAge,
    });
  }
}
