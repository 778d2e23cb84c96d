import { Component, type ReactNode } from 'react';
import { messageOf } from '../api/http.js';
import { Failure } from '../ui/states.js';

/** Keeps a fault in one screen from blanking the page. After an upgrade of the hub, an old tab's files are gone. */
export class CrashGuard extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: unknown): { error: Error } {
    return { error: new Error(`This screen could not be shown: ${messageOf(error)}`) };
  }

  override render(): ReactNode {
    const { error } = this.state;
    return error ? <Failure error={error} retry={() => location.reload()} /> : this.props.children;
  }
}
