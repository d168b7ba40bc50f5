// Controls that change something on the server, and say why when that fails.
import type { ReactNode } from "react";
import { useChange } from "../api/queries.ts";
import { IconButton, type IconButtonProps } from "./controls.tsx";
import { Failure } from "./states.tsx";

export interface FormProps {
  /** What the button that sends the form says. */
  confirm: ReactNode;
  danger?: boolean;
  submit: (form: FormData) => Promise<unknown>;
  children: ReactNode;
}

/** A form in a dialog is given `close`, for its second button and for when it has succeeded. */
export function Form({ confirm, danger, submit, close, children }: FormProps & { close?: () => void }): ReactNode {
  const change = useChange(submit, close);
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        change.mutate(new FormData(event.currentTarget));
      }}
    >
      {children}
      <Failure error={change.error} />
      <div className="row end form-actions">
        {close && (
          <button type="button" className="button" onClick={close}>
            Close
          </button>
        )}
        <button type="submit" className={`button ${danger ? "danger" : "primary"}`} disabled={change.isPending}>
          {confirm}
        </button>
      </div>
    </form>
  );
}

/** For a change that is easily undone, and so needs no question first. */
export function ActionButton({ act, ...button }: IconButtonProps & { act: () => Promise<unknown> }): ReactNode {
  const change = useChange(act);
  return (
    <>
      <IconButton {...button} onClick={() => change.mutate()} />
      <Failure error={change.error} />
    </>
  );
}
