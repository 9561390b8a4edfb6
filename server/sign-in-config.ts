/** Turns the settings for signing in into their configuration, and checks that they are complete. */
import type * as z from 'zod';
import { ServiceError } from './service-error.js';
import type { RoleRules, signInSettingsSchema } from './sign-in-settings.js';

export interface OidcConfig {
  readonly issuer: string;
  readonly clientId: string;
  readonly clientSecret: string;
  readonly scopes: string;
  readonly groupsClaim: string;
  readonly sessionMs: number;
}

export interface ProxyConfig {
  /** The addresses and ranges that the headers are believed from. */
  readonly addresses: readonly string[];
  readonly userHeader: string;
  readonly nameHeader: string | undefined;
  readonly groupsHeader: string | undefined;
}

/** Exactly one of `oidc` and `proxy` is set. */
export interface SignInConfig extends RoleRules {
  readonly publicUrl: string;
  readonly oidc: OidcConfig | undefined;
  readonly proxy: ProxyConfig | undefined;
}

const HOUR_MS = 3_600_000;
const DEFAULT_SESSION_HOURS = 12;

type Settings = z.output<typeof signInSettingsSchema> & { readonly PLAYBLAST_PUBLIC_URL?: string };

function invalid(message: string): ServiceError {
  return new ServiceError('invalid-setting', message);
}

function firstGiven(settings: Settings, prefix: string): string | undefined {
  return Object.entries(settings).find(([name, value]) => name.startsWith(prefix) && value !== undefined)?.[0];
}

/** `cause` names the setting that makes this one necessary. */
function required<Name extends keyof Settings>(
  settings: Settings,
  name: Name,
  cause: string,
): NonNullable<Settings[Name]> {
  const value = settings[name];
  if (value === undefined) throw invalid(`${name}: missing; it is needed because ${cause} is set`);
  return value as NonNullable<Settings[Name]>;
}

function readOidc(settings: Settings, cause: string): OidcConfig {
  return {
    issuer: required(settings, 'PLAYBLAST_OIDC_ISSUER', cause),
    clientId: required(settings, 'PLAYBLAST_OIDC_CLIENT_ID', cause),
    clientSecret: required(settings, 'PLAYBLAST_OIDC_CLIENT_SECRET', cause),
    scopes: settings.PLAYBLAST_OIDC_SCOPES ?? 'openid profile email',
    groupsClaim: settings.PLAYBLAST_OIDC_GROUPS_CLAIM ?? 'groups',
    sessionMs: (settings.PLAYBLAST_OIDC_SESSION_HOURS ?? DEFAULT_SESSION_HOURS) * HOUR_MS,
  };
}

function readProxy(settings: Settings, cause: string): ProxyConfig {
  if (settings.PLAYBLAST_GROUP_ROLES) required(settings, 'PLAYBLAST_PROXY_GROUPS_HEADER', 'PLAYBLAST_GROUP_ROLES');
  return {
    addresses: required(settings, 'PLAYBLAST_PROXY_ADDRESSES', cause),
    userHeader: required(settings, 'PLAYBLAST_PROXY_USER_HEADER', cause),
    nameHeader: settings.PLAYBLAST_PROXY_NAME_HEADER,
    groupsHeader: settings.PLAYBLAST_PROXY_GROUPS_HEADER,
  };
}

function refuseRulesAboutPeople(settings: Settings): void {
  const namesPeople = settings.PLAYBLAST_APPROVERS?.some(({ kind }) => kind === 'person' || kind === 'group');
  const rule =
    firstGiven(settings, 'PLAYBLAST_GROUP_ROLES') ??
    firstGiven(settings, 'PLAYBLAST_DEFAULT_ROLE') ??
    (namesPeople ? 'PLAYBLAST_APPROVERS' : undefined);
  if (!rule) return;
  throw invalid(`${rule}: nobody can sign in; set PLAYBLAST_OIDC_ISSUER or PLAYBLAST_PROXY_USER_HEADER`);
}

/**
 * Returns undefined if no way to sign in is set.
 *
 * @throws ServiceError if the settings are incomplete, or contradict each other.
 */
export function readSignInConfig(settings: Settings): SignInConfig | undefined {
  const oidcSetting = firstGiven(settings, 'PLAYBLAST_OIDC_');
  const proxySetting = firstGiven(settings, 'PLAYBLAST_PROXY_');
  if (oidcSetting && proxySetting) {
    throw invalid(`${oidcSetting} and ${proxySetting}: people sign in through a provider or a proxy, and not both`);
  }
  const cause = oidcSetting ?? proxySetting;
  if (cause === undefined) {
    refuseRulesAboutPeople(settings);
    return undefined;
  }
  const oidc = oidcSetting ? readOidc(settings, cause) : undefined;
  const proxy = proxySetting ? readProxy(settings, cause) : undefined;
  const publicUrl = required(settings, 'PLAYBLAST_PUBLIC_URL', cause);
  const { PLAYBLAST_GROUP_ROLES: groupRoles = [], PLAYBLAST_DEFAULT_ROLE: defaultRole } = settings;
  if (groupRoles.length === 0 && defaultRole === undefined) {
    throw invalid(
      'PLAYBLAST_GROUP_ROLES: missing; set it or PLAYBLAST_DEFAULT_ROLE, or nobody who signs in has a role',
    );
  }
  return { publicUrl, oidc, proxy, groupRoles, defaultRole };
}
