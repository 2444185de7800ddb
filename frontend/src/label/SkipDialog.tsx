import { useState } from "react";
import { useTranslation } from "@/i18n/translations";
import { Button } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { TextField } from "@/ui/Fields";
import { Row, Stack } from "@/ui/Layout";

interface Props {
  onSkip: (reason: string) => void;
  onClose: () => void;
}

export function SkipDialog({ onSkip, onClose }: Props) {
  const { t } = useTranslation();
  const [reason, setReason] = useState("");
  const skip = (why: string) => {
    onClose();
    onSkip(why);
  };
  return (
    <Dialog title={t("label.skipTitle")} closeLabel={t("ui.close")} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          skip(reason.trim());
        }}
      >
        <Stack>
          <TextField
            label={t("label.reason")}
            required
            pattern=".*\S.*"
            maxLength={2000}
            value={reason}
            onChange={setReason}
          />
          <Row>
            <Button type="submit" variant="primary">
              {t("label.skip")}
            </Button>
            {[t("label.reasonUnclear"), t("label.reasonBroken")].map((usual) => (
              <Button key={usual} onClick={() => skip(usual)}>
                {usual}
              </Button>
            ))}
          </Row>
        </Stack>
      </form>
    </Dialog>
  );
}
