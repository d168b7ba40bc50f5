import { type LucideIcon, Trash2 } from "lucide-react";
import { type ReactNode, useId, useRef, useState } from "react";
import { useLocation } from "wouter";
import { remove } from "../api/client.ts";
import { useChange } from "../api/queries.ts";
import { Failure } from "./states.tsx";

interface DialogButtonProps {
  icon: LucideIcon;
  label: string;
  /** Shows the icon alone. */
  terse?: boolean;
  title: string;
  confirm: string;
  danger?: boolean;
  /** The dialog closes when this succeeds, and shows the error when it fails. */
  submit: (form: FormData) => Promise<unknown>;
  children: ReactNode;
}

/** A button that opens a form in a modal dialog. */
export function DialogButton(props: DialogButtonProps): ReactNode {
  const { icon: Icon, label, terse, title, confirm, danger, submit, children } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  const [open, setOpen] = useState(false);
  const heading = useId();
  const change = useChange(submit, () => dialog.current?.close());
  return (
    <>
      <button
        type="button"
        className={terse ? "button icon" : "button"}
        aria-label={label}
        title={terse ? label : undefined}
        onClick={() => setOpen(true)}
      >
        <Icon />
        {!terse && label}
      </button>
      {open && (
        <dialog
          aria-labelledby={heading}
          ref={(element) => {
            dialog.current = element;
            if (element && !element.dataset.shown) {
              element.dataset.shown = "true";
              element.showModal();
            }
          }}
          onClose={() => {
            setOpen(false);
            change.reset();
          }}
        >
          <form
            className="stack"
            onSubmit={(event) => {
              event.preventDefault();
              change.mutate(new FormData(event.currentTarget));
            }}
          >
            <h2 id={heading}>{title}</h2>
            {children}
            <Failure error={change.error} />
            <div className="row end">
              <button type="button" className="button" onClick={() => dialog.current?.close()}>
                Close
              </button>
              <button type="submit" className={`button ${danger ? "danger" : "primary"}`} disabled={change.isPending}>
                {confirm}
              </button>
            </div>
          </form>
        </dialog>
      )}
    </>
  );
}

interface DeleteButtonProps {
  noun: string;
  /** The API's path of what is deleted. */
  path: string;
  /** The view to show afterwards. */
  leaveFor: string;
  children: ReactNode;
}

export function DeleteButton({ noun, path, leaveFor, children }: DeleteButtonProps): ReactNode {
  const [, navigate] = useLocation();
  return (
    <DialogButton
      icon={Trash2}
      terse
      danger
      label={`Delete ${noun}`}
      title={`Delete this ${noun}?`}
      confirm="Delete"
      submit={() => remove(path).then(() => navigate(leaveFor, { replace: true }))}
    >
      <p>{children} This cannot be undone.</p>
    </DialogButton>
  );
}
