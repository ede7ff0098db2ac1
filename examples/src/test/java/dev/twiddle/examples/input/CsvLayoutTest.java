package dev.twiddle.examples.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people save them. In the cases a slash ends a line. */
class CsvLayoutTest {
  private static List<Double> read(String file, String wanted, boolean decimalComma) {
    return read(file, wanted, decimalComma, null);
  }

  private static List<Double> read(
      String file, String wanted, boolean decimalComma, Boolean header) {
    List<String> lines = List.of(file.split("/", -1));
    CsvLayout layout = CsvLayout.find(lines, decimalComma, header);
    int column =
        Columns.choose(new CsvTable(null, layout), Objects.toString(wanted, ""), "", "").value();
    return IntStream.range(0, lines.size())
        .filter(i -> layout.holdsData(lines.get(i), i))
        .mapToObj(i -> layout.line(layout.parser(), lines.get(i), i).sample(column))
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
          v/1.5/-2/3e1                                  !      ! false
          1.5/-2/30                                     !      ! false
          Pump 3, inlet//v/1.5//-2/30//                 !      ! false
          "when","v"/"May 1, 2026","1.5"/b,-2/,,/c,30   !      ! false
          t;Volts/0;1.5/1;-2/2;30                       ! volts ! false
          t;v/0;1,5/1;-2/2;30,0                         ! 2    ! true
          v/1,5/-2,0/30,0                               !      ! true
          0   1.5/ 1  -2/ 2  30                         ! 2    ! false
          t,v/s,mV/0,1.5/1,-2/2,30                      ! v    ! false
          t,v/,mV/0,1.5/1,-2/2,30                       ! v    ! false
          v/1.5/−2/30                                   !      ! false
          Air,/t,PM2.5/0,1.5/1,-2/2,30                  ! pm2.5 ! false
          Pump/""/v/1.5/-2/30                           ! v    ! false
          sample value/1.5/-2/30                        !      ! false
          """)
  void givesTheSameSamples(String file, String column, boolean decimalComma) {
    assertThat(read(file, column, decimalComma)).containsExactly(1.5, -2.0, 30.0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
          t,v/0,1/1,2/2,3      !   ! more than one column holds numbers among [t, v]
          v/1,5/2,5/3,5        !   ! --decimal-comma
          t;v/0;1/1;2/2;3,5    ! v ! --decimal-comma
          t,v/0,1/1,2/2,3      ! w ! no column is 'w'
          t,v/0,/1,2/2,3/3,4   ! v ! line 2
          NaN/1/2/3            !   ! line 1
          v/1/2/3f             !   ! line 4
          t,v/0,1/1,2/2,3,5    ! v ! has 3 cells
          v/1/""/2/3           !   ! line 3, '""', has no number
          v/""/1/2/3           !   ! line 2, '""', has no number
          0/1.5/2.5/3.5        !   ! --header=true
          ,0/0,1.5/1,2.5/2,3.5 ! 2 ! --header=true
          v/"1,234.5"/1/2/3    !   ! without thousands separators
          t;v/0;1 234/1;2 345  ! v ! without thousands separators
          v/1,234.5/2,345.5    !   ! without thousands separators
          v/#NAME?/1/2/3       !   ! line 2
          v/about 1.5/1/2/3    !   ! the row 'about 1.5' may be data
          t,v/10:00,/a,1/b,2/c,3 ! v ! line 2, '10:00,', has no number
          t,v/0,1/1,2/2,3/Total,6 ! v ! line 5, 'Total,6', is a total
          t,v/0,1,x/1,2/2,3    ! v ! the row '0,1,x' may be data
          t,k,v/0,"a/b",1/1,c,2/2,c,3/3,c,4 ! v ! the row 'b",1' may be data
          k,v/a,1/7,2/7,3/7,4  ! v ! the row 'a,1' may be data
          v/(1.5)/(2.5)/(3.5)  !   ! a typical line is '(2.5)'
          /,/                  !   ! no samples
          """)
  void namesWhatIsWrongOrAmbiguous(String file, String column, String message) {
    assertThatThrownBy(() -> read(file, column, false)).hasMessageContaining(message);
  }

  @Test
  void aFirstRowOfZeroIsWhatTheUserSays() {
    assertThat(read("0/1.5/2.5", "", false, true)).containsExactly(1.5, 2.5);
    assertThat(read("0/1.5/2.5", "", false, false)).containsExactly(0.0, 1.5, 2.5);
    assertThat(read("v/0/1.5", "", false)).containsExactly(0.0, 1.5);
  }

  @Test
  void aFirstSampleWithAUnicodeMinusIsNoHeader() {
    assertThat(read("\u22121/2/3", "", false)).containsExactly(-1.0, 2.0, 3.0);
  }

  @Test
  void keysInTwoNormalFormsAreOne() {
    CsvLayout layout = CsvLayout.find(List.of("a,1"), false, null);
    assertThat(layout.line(layout.parser(), "cafe\u0301,1", 0).text(0)).isEqualTo("caf\u00e9");
  }

  @ParameterizedTest
  @ValueSource(strings = {"04/03/2026 10:00", "4 Mar 2026", "Total", ""})
  void aTimeThatIsNotInIsoFormNamesItsLine(String time) {
    CsvLayout layout = CsvLayout.find(List.of("2026-03-04 10:00,1"), false, null);
    assertThatThrownBy(() -> layout.line(layout.parser(), time + ",1", 6).time(0))
        .hasMessageContainingAll("line 7", "has no time in column 1");
  }

  @Test
  void aVeryLongLineIsOneShortError() {
    assertThatThrownBy(() -> read("1.5,".repeat(100_000), "", false))
        .hasMessageEndingWith("write one sample a line")
        .message()
        .hasSizeLessThan(200);
  }
}
