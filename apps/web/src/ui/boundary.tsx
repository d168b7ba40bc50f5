// Stands in for a part of the page that is still loading its code, or has failed.
import { TriangleAlert } from "lucide-react";
import { Component, type ReactNode, Suspense } from "react";
import { Empty, Loading } from "./states.tsx";

/** Keeps a fault in one part of the page, such as a script that an upgrade has removed, from blanking the rest. */
export class Boundary extends Component<{ children: ReactNode }, { error: Error | null }> {
  override state: { error: Error | null } = { error: null };

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (!error) return <Suspense fallback={<Loading />}>{this.props.children}</Suspense>;
    const reload = (
      <button type="button" className="button" onClick={() => location.reload()}>
        Reload the page
      </button>
    );
    return (
      <Empty icon={TriangleAlert} title="This could not be drawn" action={reload}>
        {error.message}
      </Empty>
    );
  }
}
