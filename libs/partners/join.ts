import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { decodeProtectedHeader, jwtVerify } from 'jose';
import { AccessTokens, keys } from '#identity';
import { EventLog, type Plan, type Registry } from '#log';
import {
  causeOf,
  CLOCK_SKEW_S,
  type Enrolment,
  JOIN_PROOF_TYPE,
  keyEntrySchema,
  parseInvitationCode,
  publicHalf,
  type PublicJwk,
  sha256,
  SIGNATURE_ALGORITHMS,
  SpineError,
  thumbprint,
  verifyingKey,
} from '#protocol';
import { rehearseEnrolment } from './enrolment.js';
import { partnerJoined } from './events.js';
import { type Invitation, invitations, stateOf } from './invitations.js';

const ASK_AGAIN = 'Ask for a new invitation.';

/** The one command with no caller. `proof` is a JWT, signed by the key that its header carries. */
export class Join extends Command<Enrolment> {
  constructor(readonly request: { code: string; proof: string }) {
    super();
  }
}

@CommandHandler(Join)
export class JoinHandler implements ICommandHandler<Join> {
  constructor(
    private readonly log: EventLog,
    private readonly tokens: AccessTokens,
  ) {}

  async execute({ request: { code, proof } }: Join): Promise<Enrolment> {
    const invited = parseInvitationCode(code);
    if (!invited) throw unknownCode();
    const codeHash = sha256(code);
    const find = (registry: Registry): Invitation => {
      const invitation = registry.get(invitations, invited);
      if (invitation?.codeHash !== codeHash) throw unknownCode();
      return invitation;
    };
    // A stranger must not be able to make anyone wait for the log's lock.
    find(await this.log.registry(invited.namespace));
    const jwk = await this.provenKey(proof, codeHash);

    const kid = thumbprint(jwk);
    const { sends, reads, accessUntil } = await this.log.submit(invited, {
      plan: (registry) => this.enrol(registry, find(registry), jwk),
    });
    return { clientId: invited.clientId, kid, sends, reads, accessUntil };
  }

  /** Using an invitation changes the registry, so the loser of a race is planned again and finds it used. */
  private async enrol(registry: Registry, invitation: Invitation, jwk: PublicJwk): Promise<Plan<Invitation>> {
    const { name } = invitation;
    const kid = thumbprint(jwk);
    // A partner that lost our answer asks again.
    if (invitation.kid === kid) return { decide: () => invitation };
    requireOpen(invitation, this.log.clock.estimateMs());
    const known = registry.get(keys, { kid });
    if (known && (known.principal !== name || known.status !== 'ACTIVE')) throw unusableKey();

    const proposed = await rehearseEnrolment(this.log, registry, invitation, jwk).catch(withoutCause);
    return {
      decide: (decision) => {
        requireOpen(invitation, decision.nowMs);
        proposed.perform(decision);
        decision.append(partnerJoined, { name, kid });
        return invitation;
      },
    };
  }

  private async provenKey(proof: string, codeHash: string): Promise<PublicJwk> {
    const { settings } = this.tokens;
    try {
      const { data: given } = keyEntrySchema.safeParse(decodeProtectedHeader(proof).jwk);
      if (!given) throw new Error('its header must have a public Ed25519 key as `jwk`');
      const { payload } = await jwtVerify(proof, verifyingKey(given), {
        algorithms: SIGNATURE_ALGORITHMS,
        typ: JOIN_PROOF_TYPE,
        audience: settings.issuer(),
        requiredClaims: ['exp'],
        currentDate: new Date(settings.nowMs()),
        clockTolerance: CLOCK_SKEW_S,
      });
      if (payload.nonce !== codeHash) throw new Error('its `nonce` must be the SHA-256 of the code');
      return publicHalf(given);
    } catch (error) {
      throw new SpineError('BAD_REQUEST', `The proof is wrong: ${causeOf(error)}.`);
    }
  }
}

function requireOpen(invitation: Invitation, nowMs: number): void {
  const state = stateOf(invitation, nowMs);
  if (state === 'OPEN') return;
  const fault = {
    USED: 'was used, with another key. If that was not you, tell whoever invited you',
    REVOKED: 'was revoked',
    EXPIRED: `expired at ${invitation.expiresAt}`,
  }[state];
  throw new SpineError('FORBIDDEN', `This invitation ${fault}. ${ASK_AGAIN}`);
}

/** The cause names agents and contracts. Whoever invites again is told it. */
function withoutCause(error: unknown): never {
  if (!(error instanceof SpineError) || error.retryable) throw error;
  const issues = (error.details.issues ?? []) as { path: string }[];
  if (issues.some(({ path }) => path === '/keys/0')) throw unusableKey();
  throw new SpineError('FORBIDDEN', `The terms of this invitation no longer fit what is registered. ${ASK_AGAIN}`);
}

/** One answer for a wrong namespace, name or secret, so that strangers cannot list any of them. */
function unknownCode(): SpineError {
  return new SpineError('NOT_FOUND', 'This hub has no invitation with that code. A newer one may have replaced it.');
}

function unusableKey(): SpineError {
  return new SpineError('BAD_REQUEST', 'This key cannot be enrolled. Join with a new one.');
}
