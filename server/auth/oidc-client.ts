/** Talks to the company's OpenID Connect provider: the code flow, with PKCE. */
import * as oidc from 'openid-client';
import { messageOf, ServiceError } from '../service-error.js';
import type { OidcConfig } from '../sign-in-config.js';
import { displayName, type Person } from './person.js';

/** The random values that tie the provider's answer to one attempt to sign in. */
export interface AttemptSecrets {
  readonly state: string;
  readonly nonce: string;
  readonly codeVerifier: string;
}

const TIMEOUT_SECONDS = 10;

/** The library puts the useful part of a failure in the error's fields, or in its cause. */
function reasonOf(error: unknown): string {
  if (error instanceof oidc.ResponseBodyError || error instanceof oidc.AuthorizationResponseError) {
    return error.error_description ? `${error.error_description} (${error.error})` : error.error;
  }
  const { cause } = error as Error;
  return messageOf(cause instanceof Error ? cause : error);
}

/** `fetch` reports a failure of the network as a `TypeError`. */
function isOutage(error: unknown): boolean {
  const { code, cause } = error as { code?: string; cause?: unknown };
  return error instanceof TypeError || code === 'OAUTH_TIMEOUT' || (cause instanceof Response && cause.status >= 500);
}

/** A provider that names no methods takes the secret in a header, as the standard says. */
function clientAuthentication(secret: string): oidc.ClientAuth {
  return (server, ...rest): void => {
    const takesPost = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
    const authenticate = takesPost ? oidc.ClientSecretPost(secret) : oidc.ClientSecretBasic(secret);
    authenticate(server, ...rest);
  };
}

function personOf(claims: oidc.UserInfoResponse, groupsClaim: string): Person {
  const { sub, name, preferred_username, email, email_verified } = claims;
  const isEmailUsable = typeof email === 'string' && `${email_verified}` !== 'false';
  return {
    subject: sub,
    name: displayName([name, preferred_username, email, sub]),
    email: isEmailUsable ? email : undefined,
    groups: [claims[groupsClaim]].flat().filter((group) => typeof group === 'string'),
  };
}

export class OidcClient {
  /** The discovery that is under way. Attempts that start together share it. */
  private discovery: Promise<oidc.Configuration> | undefined;

  constructor(
    private readonly config: OidcConfig,
    private readonly redirectUri: string,
  ) {}

  /** @throws ServiceError if the provider cannot be reached. */
  async authorizationUrl({ state, nonce, codeVerifier }: AttemptSecrets): Promise<string> {
    const url = oidc.buildAuthorizationUrl(await this.discover(), {
      redirect_uri: this.redirectUri,
      scope: this.config.scopes,
      code_challenge: await oidc.calculatePKCECodeChallenge(codeVerifier),
      code_challenge_method: 'S256',
      state,
      nonce,
    });
    return url.href;
  }

  /**
   * Exchanges the code for the person. `answer` is the query that the provider sent the browser back with.
   *
   * @throws ServiceError if the provider cannot be reached, or its answer is a refusal or is not for this attempt.
   */
  async redeem(answer: URLSearchParams, { state, nonce, codeVerifier }: AttemptSecrets): Promise<Person> {
    const provider = await this.discover();
    try {
      const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: codeVerifier };
      const tokens = await oidc.authorizationCodeGrant(provider, new URL(`${this.redirectUri}?${answer}`), checks);
      const claims = tokens.claims() as oidc.IDToken;
      const { groupsClaim } = this.config;
      // Some providers put the name and the groups in the ID token, and others give them only when asked.
      const isComplete = ['name', 'email', groupsClaim].every((claim) => claim in claims);
      const mustAsk = !isComplete && provider.serverMetadata().userinfo_endpoint !== undefined;
      const userInfo = mustAsk ? await oidc.fetchUserInfo(provider, tokens.access_token, claims.sub) : {};
      return personOf({ ...userInfo, ...claims }, groupsClaim);
    } catch (error) {
      if (isOutage(error)) throw this.unavailable(error);
      throw new ServiceError('sign-in-failed', `The provider did not sign you in: ${reasonOf(error)}.`);
    }
  }

  /** The provider is asked each time, so that an outage is reported here and not by the browser's own error page. */
  private async discover(): Promise<oidc.Configuration> {
    const { issuer, clientId, clientSecret } = this.config;
    const url = new URL(issuer);
    // The settings allow http only on loopback.
    const execute = url.protocol === 'http:' ? [oidc.allowInsecureRequests] : [];
    const options = { execute, timeout: TIMEOUT_SECONDS };
    this.discovery ??= oidc.discovery(url, clientId, undefined, clientAuthentication(clientSecret), options);
    try {
      return await this.discovery;
    } catch (error) {
      throw this.unavailable(error);
    } finally {
      this.discovery = undefined;
    }
  }

  private unavailable(error: unknown): ServiceError {
    return new ServiceError(
      'provider-unavailable',
      `The sign-in provider at ${this.config.issuer} is not answering as it should: ${reasonOf(error)}. ` +
        'Tokens and links still work.',
    );
  }
}
