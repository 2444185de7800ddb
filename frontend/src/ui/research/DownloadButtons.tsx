import { Download } from "lucide-react";
import { ButtonAnchor } from "@/ui/Button";
import { Row } from "@/ui/Layout";

interface Props {
  /** Below /api/v1/. */
  path: string;
  query?: Record<string, string | number | boolean>;
  /** The buttons' names, by the value of `format`. */
  formats?: Record<string, string>;
}

const USUAL = { csv: "CSV", jsonl: "JSON Lines" };

export function DownloadButtons({ path, query = {}, formats = USUAL }: Props) {
  const address = (format: string) => {
    const fields = Object.entries({ ...query, format }).map(([name, value]) => [
      name,
      String(value),
    ]);
    return `/api/v1/${path}?${new URLSearchParams(fields)}`;
  };
  return (
    <Row>
      {Object.entries(formats).map(([format, name]) => (
        <ButtonAnchor key={format} icon={Download} href={address(format)}>
          {name}
        </ButtonAnchor>
      ))}
    </Row>
  );
}
