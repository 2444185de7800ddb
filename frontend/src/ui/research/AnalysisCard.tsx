import type { ReactNode } from "react";
import { useNavigate } from "react-router";
import { useAction } from "@/api/hooks";
import { Form } from "@/ui/Form";
import { Card } from "@/ui/Layout";
import { reportAddress } from "./addresses";

interface Props {
  title: string;
  /** The question it answers, in a plain sentence or two. */
  description: ReactNode;
  submit: string;
  disabled?: boolean;
  start: () => Promise<{ id: number; project: number }>;
  /** Its options. */
  children?: ReactNode;
}

/** Starts a job and goes to its report page. */
export function AnalysisCard({ title, description, start, ...form }: Props) {
  const navigate = useNavigate();
  const action = useAction(start, (job) => navigate(reportAddress(job)));
  return (
    <Card title={title} description={description}>
      <Form action={action} {...form} />
    </Card>
  );
}
